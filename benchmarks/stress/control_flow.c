/* State machines: a switch in a loop, whose cases branch, loop and jump but compute little. Nearly
 * every word of a condition ends a basic block, so the time goes to the passes that work on the
 * control-flow graph. */
#include "repeat.h"

#include <stdio.h>

#define STATE(n)                                                                                   \
    case n:                                                                                        \
        if (a && b ? c || d : c && d)                                                              \
            continue;                                                                              \
        while (b && (a || c || d))                                                                 \
            if (--b ? a && d : c || a--)                                                           \
                goto halt;

#define DEFINE(n)                                                                                  \
    unsigned machine_##n(unsigned a, unsigned b, unsigned c, unsigned d)                           \
    {                                                                                              \
        for (unsigned state = n##00; state <= n##33; state++) {                                    \
            switch (state) {                                                                       \
                INNER_16(STATE, n)                                                                 \
            }                                                                                      \
        }                                                                                          \
    halt:                                                                                          \
        return a + b;                                                                              \
    }
#define EACH_MACHINE(F) TIMES_4(F, 1) F(20) F(21)
EACH_MACHINE(DEFINE) // NOLINT(bugprone-branch-clone): the states are alike on purpose

#define CALL(n) total += machine_##n(round % 2, round % 3, round % 5, round % 7);

int main(void)
{
    unsigned total = 0;
    for (unsigned round = 0; round < 10000; round++) {
        EACH_MACHINE(CALL)
    }
    printf("%u\n", total);
    return 0;
}
