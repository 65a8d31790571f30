/* Runners of one testbed that have different CPU models. */
#pragma once

#include "judge/series.h"

/* The CPU model that measured the point, or NULL. */
const char *hardware_cpu(const Point *point);

/* Converts the scores of points from other CPU models to the model of `series->now`, by how the
 * two differed in runs close to each other, and sets `series->same_cpu`. If no point is of that
 * model, the gap is GAP_CPU. An unknown model matches any. */
void hardware_convert(Series *series);
