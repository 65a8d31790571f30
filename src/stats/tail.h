/* How far out a sample's upper tail reaches, as a Student's t distribution. */
#pragma once

#include <stddef.h>

typedef struct {
    double scale;
    double df; /* low for heavy tails, and where there was little to learn from */
} Tail;

/* Fits the upper side of `values`, which are centred on zero, and overwrites them. They hold as
 * much information as `independent` unrelated values would. */
Tail tail_fit(double *values, size_t count, double independent);
