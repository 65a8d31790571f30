/* State machines: a switch in a loop, whose cases branch, loop and jump but compute little.
 * The time goes to the passes that work on the control-flow graph. */
#include "repeat.h"

#include <stdio.h>

/* The repetition's numbers are written in base 4; this reads the last two digits. */
#define ORDINAL(n) ((n) / 10 % 10 * 4 + (n) % 10)

#define STATE(n)                                                                                   \
    case ORDINAL(n):                                                                               \
        if (input & 1 && fuel > (n) % 50) {                                                        \
            state = ORDINAL((n) + 1) % 16;                                                         \
            continue;                                                                              \
        }                                                                                          \
        while (input > (n) && input % 4 != 0) {                                                    \
            if (input & 8 || fuel == (n) % 7)                                                      \
                break;                                                                             \
            input /= 2;                                                                            \
        }                                                                                          \
        if (input == (n))                                                                          \
            goto halt;                                                                             \
        state = input & 2 ? input % 16 : ORDINAL((n) + 10) % 16;                                   \
        break;

#define DEFINE(n)                                                                                  \
    unsigned machine_##n(unsigned input)                                                           \
    {                                                                                              \
        unsigned state = input % 16;                                                               \
        for (unsigned fuel = 100; fuel > 0; fuel--) {                                              \
            switch (state) {                                                                       \
                INNER_16(STATE, n)                                                                 \
            }                                                                                      \
            input = input * 3 + 1;                                                                 \
        }                                                                                          \
    halt:                                                                                          \
        return input + state;                                                                      \
    }
#define EACH_MACHINE(F) TIMES_4(F, 1) TIMES_4(F, 2)
EACH_MACHINE(DEFINE)

#define CALL(n) value = machine_##n(value + round);

int main(void)
{
    unsigned value = 1;
    for (unsigned round = 0; round < 4000; round++) {
        EACH_MACHINE(CALL)
    }
    printf("%u\n", value);
    return 0;
}
