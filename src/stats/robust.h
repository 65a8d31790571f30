/* Estimates that a few wild values cannot move. */
#pragma once

#include <stddef.h>

/* The deviation of a normal distribution over the median of its absolute values. */
#define ROBUST_MAD_TO_SD 1.4826

/* The variance of a normal sample's median over that of its mean: pi / 2. */
#define ROBUST_MEDIAN_VARIANCE 1.5708

enum { ROBUST_WIDEST_WINDOW = 31 };

/* These reorder `values`, and give NaN when there are none. A quantile is one of the values:
 * the lower one, where `fraction` falls between two. */
double robust_median(double *values, size_t count);
double robust_quantile(double *values, size_t count, double fraction);

/* The root mean square of `values` about zero, with wild ones pulled in (winsorised); 0 when
 * there are none. Overwrites `values`. */
double robust_spread(double *values, size_t count);

/* Writes the median of the `width` values around each one, or of the nearest `width` at the ends.
 * Unlike a running mean, this leaves a step sharp (Tukey 1977, Exploratory Data Analysis). */
void robust_running_median(const double *values, size_t count, size_t width, double *medians);
