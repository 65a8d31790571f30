/* Each benchmark's whole history, as the dashboard charts it. */
#pragma once

#include "model/history.h"

typedef struct {
    size_t run;    /* the first at the new level; never a re-run of the commit before it */
    double change; /* new level / old level - 1 */
} ChangePoint;

/* One metric of one benchmark. The arrays have one value for each run of the history. */
typedef struct {
    const char *name, *metric, *unit;
    Direction direction;
    bool gated;
    double *values; /* as reading_value() gives them; NaN where the run has none in this unit */

    /* The level of the accepted runs before each run, and the band that ordinary runs stay in;
     * NaN where there was no baseline. */
    double *baseline, *low, *high;
    GArray *change_points; /* of ChangePoint, oldest first */
} Timeline;

/* Returns the Timelines of one testbed's `history`, which the array owns, in order of first
 * appearance. */
GPtrArray *judge_timelines(const History *history);
