/* One metric of one benchmark through the runs that can be compared with each other.
 *
 * Values are judged as scores: logarithms, signed so that higher is worse. A difference of scores
 * is then a relative slowdown, whatever the metric's unit and direction. */
#pragma once

#include "judge/ledger.h"

/* No measurement is taken to be steadier than this, even one that has never varied. */
#define SERIES_LEAST_NOISE 0.001

enum { SERIES_MOST_RERUNS = 4 };

typedef struct {
    const Run *run;
    const Benchmark *benchmark;
    const Metric *metric;
    double score;
    double error;   /* within the run; see reading_error() */
    double steady;  /* the score less its runner's speed, where a noise model knows that */
    double level;   /* the score that its neighbours have; see levels_smooth() */
    double tide;    /* the part of the score that its family shares; see tide.h */
    double offset;  /* taken off the score, to convert it from another CPU model */
    unsigned index; /* of the run in the ledger */
    Status status;
    bool paired;       /* a paired comparison gave it that status */
    bool inferred;     /* it stands for the base that its run was paired with, which has no run */
    bool starts_level; /* the points before it say nothing about its level */
} Point;

/* Why earlier runs that have the benchmark were left out. */
typedef enum { GAP_NONE, GAP_WORKLOAD, GAP_HARNESS, GAP_CPU } Gap;

typedef struct {
    const Benchmark *benchmark; /* of the run that the others are compared with */
    const Metric *metric;
    Point now;     /* that run */
    Point *points; /* the runs before it, oldest first, with room for one more */
    size_t count;
    Gap gap;
    double linear_unit; /* where some value is 0 or less: scores are values in this unit */
    double threshold;   /* the smallest rise of the score that counts */

    /* Set by life.h. */
    size_t open;     /* the points from here on have an open regression; `count` if none does */
    size_t accepted; /* somebody accepted the level of this point; 0 if nobody accepted any */
    Point reruns[SERIES_MOST_RERUNS]; /* of the same code as `now` */
    size_t rerun_count;

    size_t same_cpu; /* set by hardware.h: the recent points on the CPU model of `now` */
    double noise;    /* set by levels.h: the deviation from run to run, runner included */
} Series;

/* Collects the runs before the ledger's run `index` (which may be one past the last) that have
 * the same workload, harness and unit as `metric` of `benchmark` in `run`. */
Series *series_new(const Ledger *ledger, size_t index, const Run *run, const Benchmark *benchmark,
                   const Metric *metric);
void series_free(Series *series);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Series, series_free)

/* The value, in the metric's unit, that has this score. */
double series_value(const Series *series, double score);

/* candidate / baseline - 1 for two scores. From a baseline of zero it is infinite, or 0. */
double series_change(const Series *series, double baseline, double candidate);

/* Returns the scores of the points from `begin` up to `end`; the caller frees them. */
double *series_scores(const Series *series, size_t begin, size_t end);
