/* Long runs of arithmetic without a branch. The time goes to the passes that work on
 * expressions and instructions: combining, scheduling and register allocation. */
#include "repeat.h"

#include <stdint.h>
#include <stdio.h>

typedef struct {
    uint64_t a, b, c, d;
} State;

/* Each division by a constant becomes a series of multiplications and shifts. */
#define MIX(n)                                                                                     \
    a += b % n * c;                                                                                \
    b ^= d / n - a;                                                                                \
    c += a % 1021 ^ b >> 7;                                                                        \
    d -= c / 7 * b;

#define DEFINE(n)                                                                                  \
    State mix_##n(State state)                                                                     \
    {                                                                                              \
        uint64_t a = state.a, b = state.b, c = state.c, d = state.d;                               \
        INNER_64(MIX, n)                                                                           \
        return (State){ a, b, c, d };                                                              \
    }
#define EACH_FUNCTION(F) TIMES_4(F, 1) F(20) F(21)
EACH_FUNCTION(DEFINE)

#define CALL(n) state = mix_##n(state);

int main(void)
{
    State state = { 1, 2, 3, 4 };
    for (int round = 0; round < 10000; round++) {
        EACH_FUNCTION(CALL)
    }
    printf("%llu\n", (unsigned long long)(state.a ^ state.b ^ state.c ^ state.d));
    return 0;
}
