/* Blocks 64 deep, each with a scope of its own and an expression 16 parentheses deep. It all
 * folds to constants, so the time goes to the parser and its scopes, not to the back end. */
#include "repeat.h"

#include <stdio.h>

#define PARENS_4(x) (1 + (3 ^ (2 + (5 ^ x))))
#define PARENS_16(x) PARENS_4(PARENS_4(PARENS_4(PARENS_4(x))))

/* Both names hide those of the enclosing block, and are computed from them. */
#define OPEN(n)                                                                                    \
    {                                                                                              \
        enum { outer = level };                                                                    \
        enum { level##n = PARENS_16(outer) };                                                      \
        {                                                                                          \
            enum { level = level##n % 1000 };
#define CLOSE(n)                                                                                   \
    }                                                                                              \
    }

#define NEST_32(body) INNER_16(OPEN, 1) INNER_16(OPEN, 2) body INNER_16(CLOSE, 1) INNER_16(CLOSE, 2)

#define TOWER(n)                                                                                   \
    {                                                                                              \
        enum { level = n };                                                                        \
        NEST_32(total = total * 31 + level;)                                                       \
    }

static unsigned climb(unsigned total)
{
    TIMES_16(TOWER, 1)
    TIMES_16(TOWER, 2)
    return total;
}

int main(void)
{
    unsigned total = 0;
    for (unsigned round = 0; round < 200000; round++)
        total = climb(total) ^ round;
    printf("%u\n", total);
    return 0;
}
