/* Blocks 64 deep around a choice between 192 nested alternatives. The parser folds each level of
 * that with all the levels inside it, so its work grows with the depth and not with the text. */
#include "repeat.h"

#include <stdio.h>

#define OPEN_BLOCK(n) {
#define CLOSE_BLOCK(n) }
#define IN_BLOCKS(body) INNER_64(OPEN_BLOCK, 1) body INNER_64(CLOSE_BLOCK, 1)

#define OPEN_CHOICE(n) (total > n ?
#define CLOSE_CHOICE(n) +1 : 0)
#define OPEN_CHOICES INNER_64(OPEN_CHOICE, 1) INNER_64(OPEN_CHOICE, 2) INNER_64(OPEN_CHOICE, 3)
#define CLOSE_CHOICES INNER_64(CLOSE_CHOICE, 1) INNER_64(CLOSE_CHOICE, 2) INNER_64(CLOSE_CHOICE, 3)

/* Only the expression's size is used, which leaves the back end nothing to do. */
#define TOWER(n) IN_BLOCKS(total = total * n + sizeof(OPEN_CHOICES total CLOSE_CHOICES);)

static unsigned climb(unsigned total)
{
    TIMES_16(TOWER, 1)
    return total;
}

int main(void)
{
    unsigned total = 0;
    for (unsigned round = 0; round < 1000000; round++)
        total = climb(total) ^ round;
    printf("%u\n", total);
    return 0;
}
