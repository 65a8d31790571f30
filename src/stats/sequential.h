/* A test of paired differences that may be looked at again and again as pairs come in.
 *
 * It looks only at fixed counts, and each look spends a share of the error rate. The shares sum
 * to one, so the rate holds wherever the caller stops. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { SEQUENTIAL_FIRST_LOOK = 6 };

typedef struct {
    double threshold;  /* the smallest difference that matters; not negative */
    double alarm_rate; /* the chance, over all looks, of finding a rise where there is none */
} SequentialRule;

typedef enum {
    SEQUENTIAL_OPEN,
    SEQUENTIAL_ROSE,  /* the interval is above zero, and the estimate at the threshold */
    SEQUENTIAL_FELL,  /* the same, downward */
    SEQUENTIAL_BELOW, /* the interval is below the threshold */
} SequentialAnswer;

/* Numbers that too few pairs cannot give are NaN. */
typedef struct {
    SequentialAnswer answer;
    size_t count; /* the pairs that it rests on */
    double estimate, low, high;
    double p_value; /* two-sided, of this look alone */
} SequentialLook;

/* The last count at which the test looks, given `count` pairs. Below the first look it is `count`,
 * and the answer there is always open. */
size_t sequential_last_look(size_t count);

/* Tests the first sequential_last_look(count) differences. */
SequentialLook sequential_test(const double *differences, size_t count, SequentialRule rule);

/* The mean without the lowest and the highest fifth, which is what the test estimates. */
double sequential_centre(const double *values, size_t count);
