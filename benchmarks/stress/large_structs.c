/* 64 struct types of 384 fields each. Little code uses them, so the time goes to parsing
 * their bodies, laying them out and looking up members. */
#include "repeat.h"

#include <stddef.h>
#include <stdio.h>

#define FIELDS(n)                                                                                  \
    char tag_##n;                                                                                  \
    double weight_##n;                                                                             \
    unsigned flags_##n : 5;

#define DEFINE(n)                                                                                  \
    struct record_##n {                                                                            \
        char name[(n) % 61 + 1];                                                                   \
        INNER_64(FIELDS, 1) INNER_64(FIELDS, 2)                                                    \
    };
TIMES_64(DEFINE, 1)

#define LAYOUT(n) sizeof(struct record_##n), offsetof(struct record_##n, weight_2333),
static const size_t layouts[] = { TIMES_64(LAYOUT, 1) };

int main(void)
{
    static struct record_1000 records[2];
    for (size_t round = 0; round < 200000; round++) {
        struct record_1000 *next = &records[round % 2];
        *next = records[1 - round % 2];
        next->weight_2333 += (double)layouts[round % (sizeof layouts / sizeof *layouts)];
    }
    printf("%.0f\n", records[1].weight_2333);
    return 0;
}
