/* Where a noisy sequence changes its level, and whether it does so at once or gradually. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* A level must hold for this many values to be one. */
enum { STEPS_SHORTEST_LEVEL = 3 };

/* The deviation of the noise, from the differences of neighbours, which a step hardly affects. */
double steps_noise(const double *values, size_t count);

/* Pulls in values that stand alone, far from their neighbours (Hampel's filter). */
void steps_despike(double *values, size_t count, double noise);

/* Sets `starts[i]` where a new level begins that differs by `smallest` or more. */
void steps_find(const double *values, size_t count, double noise, double smallest, bool *starts);

/* A level that holds up to and including `from`, and is `rise` higher from `to` on. */
typedef struct {
    size_t from, to; /* to = from + 1 for a step */
    double rise;
} Ramp;

/* The rising step that fits 2 or more values best, or a ramp where that fits clearly better. */
Ramp steps_fit_ramp(const double *values, size_t count, double noise);

/* The sum of squares by which a climb up to the last of 2 or more values, of at most `steepest` a
 * value, explains them better than a jump at the last one does. Negative where the jump wins. */
double steps_climb_advantage(const double *values, size_t count, double steepest);
