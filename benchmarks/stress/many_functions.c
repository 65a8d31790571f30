/* 320 trivial functions. With nothing in them to optimise, the time goes to what the compiler
 * does once per function: setting up each pass, allocating registers, writing a prologue. */
#include "repeat.h"

#include <stdio.h>

#define EACH_FUNCTION(F) TIMES_256(F, 1) TIMES_64(F, 2)

#define DEFINE(n)                                                                                  \
    unsigned step_##n(unsigned value)                                                              \
    {                                                                                              \
        return value * 33 + (n);                                                                   \
    }
EACH_FUNCTION(DEFINE)

#define ADDRESS(n) step_##n,
static unsigned (*const steps[])(unsigned) = { EACH_FUNCTION(ADDRESS) };

int main(void)
{
    unsigned value = 1;
    for (int round = 0; round < 4000; round++)
        for (size_t i = 0; i < sizeof steps / sizeof *steps; i++)
            value = steps[i](value);
    printf("%u\n", value);
    return 0;
}
