/* Welch's t-test (Welch 1947, Biometrika 34). */
#pragma once

#include <stddef.h>

/* A mean, or any other estimate, with its doubt. */
typedef struct {
    double value;
    double variance; /* of the estimate, not of one sample */
    double df;       /* degrees of freedom behind `variance` */
} Estimate;

/* The mean of `count` (2 or more) samples whose deviation is `sd`. */
Estimate estimate_of_mean(double mean, double sd, size_t count);

/* Returns candidate - baseline, with Welch and Satterthwaite's degrees of freedom. */
Estimate welch_difference(Estimate baseline, Estimate candidate);

/* The one-sided p-value of "the difference is above zero". With no variance it is 0 or 1. */
double welch_p_value(Estimate difference);

/* The smallest difference whose p-value is `p_value`: at 0.025, half of a 95% interval. */
double welch_margin(Estimate difference, double p_value);
