/* Testing one run against reference scores, for all the series of a noise model. */
#pragma once

#include "judge/noise.h"
#include "stats/welch.h"

/* What one series is held against. */
typedef struct {
    double score;
    double share; /* its variance, as a multiple of one run's */
    bool muted;   /* the series is to say nothing about the runner */
    bool is_open; /* it has an open regression, so a runner of any speed is believed */
} Reference;

/* What one series measured in one run. */
typedef struct {
    double score; /* NaN where the run lacks it */
    double error;
} Measurement;

/* The runs on trial: several where the same code was measured again, the newest first. */
typedef struct {
    const Measurement *rows; /* `count` rows, each with all the series */
    size_t count;
    size_t averaged; /* each row is the mean of this many runs */
} Trial;

typedef struct {
    Estimate slowdown;         /* score - reference - expected */
    double expected;           /* the part put down to the runner */
    double either_way;         /* the deviation of `slowdown`, counting the fast side as well */
    double slower_p, faster_p; /* one-sided, before any correction */
} Difference;

typedef struct {
    Difference *raw;           /* for each series, taking the runner to be an ordinary one */
    Difference *best;          /* allowing for the runner, wherever that can be done */
    double whole_p, breadth_p; /* see SuiteScores; 1 where there is no such test */
    double speed;              /* the runner's slowness that was allowed for */
} Contrast;

Contrast *contrast_new(const Noise *noise, const Reference *references, const Trial *trial);
void contrast_free(Contrast *contrast);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Contrast, contrast_free)
