/* The level that a series holds, between its steps. */
#pragma once

#include "judge/series.h"

/* The runs that a baseline rests on. */
enum { LEVELS_WINDOW = 15 };

typedef struct {
    double score;
    size_t begin, end; /* the points that it is the median of */
} Level;

/* Sets `series->noise`, and starts a new level at each step that three runs or more show. */
void levels_find_steps(Series *series, const Ledger *ledger);

/* Starts a new level where the last three `steady` scores or more are all `margin` faster than
 * the level, as they can be without any step showing in the raw scores. */
void levels_follow_improvement(Series *series, double margin);

/* Sets each point's level to the running median of `steady`, never reaching across a step. */
void levels_smooth(Series *series);

/* The median of `steady` in the last points before `end` (above 0) that share a level. */
Level levels_before(const Series *series, size_t end);

/* The first point of the level that the point before `end` is on; and one past the last of the
 * level that `begin` is on. */
size_t levels_start(const Series *series, size_t end);
size_t levels_end(const Series *series, size_t begin);

/* The median score of the points from `begin` up to `end`. */
double levels_median(const Series *series, size_t begin, size_t end);
