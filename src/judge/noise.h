/* How the series of one metric, measured on one runner, vary when nothing has changed.
 *
 * Most of that variation is shared: a run lands on a faster or slower runner, or on one of another
 * kind, and all its benchmarks move in a pattern. The model learns those patterns, and how much
 * noise each benchmark has of its own. It then scores every earlier run as it will score the
 * candidate, and fits the tail of each score, so that every history sets its own cut-offs. */
#pragma once

#include "judge/series.h"
#include "stats/factors.h"
#include "stats/tail.h"

/* One series in one run. */
typedef struct {
    double deviation; /* in: score - level; NaN where unknown */
    double error;     /* in: within the run */
    double inflation; /* in: what doubt about the level multiplies its variance by */
    bool muted;       /* in: it is to say nothing about the runner */

    double raw_variance; /* of `deviation` */
    double expected;     /* the part of `deviation` that the other series put down to the runner */
    double variance;     /* of what is left */
    double unrest;       /* what an erratic run has multiplied that by */
    double fitted;       /* as `expected`, with this series having its say */
} Observation;

/* What a run's observations say together. The scores are higher for a slower run. */
typedef struct {
    double speed;   /* the mean of `expected` */
    double balance; /* the mean of the deviations, in units of their noise */
    double whole;   /* all benchmarks are slower */
    double breadth; /* many are slower, both outright and for this runner */
} SuiteScores;

typedef struct {
    double raw_spread; /* from run to run */
    double spread;     /* the same, without the runner's part */
    double most_df;    /* what its own runs and its kind of metric allow */
    double floor;      /* no variance is believed to be below this */
} OwnNoise;

typedef struct {
    size_t count;
    OwnNoise *own;     /* for each series */
    Loading *loadings; /* for each series; NULL where they cannot tell the runner's speed */
    double optimism;   /* what the variance of a new run exceeds that of the fitted ones by */
    double fastest;    /* the lowest `speed` seen */
    double usual_breadth;
    double pattern_weight; /* in `whole`, of the shift that no runner's pattern explains */
    Tail raw_tail, tail, whole_tail, breadth_tail;
} Noise;

/* Scores one run, which has an observation for each series. */
SuiteScores noise_observe(const Noise *noise, Observation *observations);

/* The variance of a run whose own iterations have this standard error. */
double noise_variance(double spread, double error);

/* The spread on the slow side, as a multiple of `raw_spread`. It is below 1 where runners are
 * often much faster than usual, and seldom much slower. */
double noise_slow_side(const Noise *noise);

void noise_free(Noise *noise);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Noise, noise_free)
