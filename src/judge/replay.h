/* A backtest: each run of a history judged against those before it, with the verdicts fed back. */
#pragma once

#include "model/history.h"

/* What became of an alarm. All but the first two kinds are false alarms. */
typedef enum {
    SEQUEL_LASTED,    /* the next run was as slow */
    SEQUEL_UNKNOWN,   /* there is no next run */
    SEQUEL_VANISHED,  /* the next run was back at the baseline */
    SEQUEL_SAME_CODE, /* it measured the commit of the run before it */
} Sequel;

extern const char *const sequel_names[];

typedef struct {
    const Run *run;
    size_t index;
    const char *name, *metric; /* the worst of its regressions */
    double change;
    size_t regressions;
    Sequel sequel;
} ReplayAlarm;

typedef struct {
    const char *name, *metric;
    double detectable; /* the median over the newest runs; NaN if none could be tested */
    size_t alarms;
} Sensitivity;

typedef struct {
    const char *testbed;
    size_t runs;
    size_t judged; /* the runs that had enough history to be tested */
    size_t false_alarms;
    GArray *alarms;        /* of ReplayAlarm, oldest first */
    GArray *sensitivities; /* of Sensitivity, for what the newest run gates */
} Replay;

/* Overwrites the statuses in one testbed's `history`, which must have runs and outlive the result.
 * Every run is judged as a new commit, so that a re-run of unchanged code can be a false alarm. */
Replay *replay_history(History *history);
void replay_free(Replay *replay);
