/* Which ways of measuring stand for wall time in one trial, as far as its samples show. */
#pragma once

#include "measure/sample.h"
#include "paired/usage.h"

typedef enum {
    METHOD_WALL,
    /* Wall time in the rounds where nothing queued. While other programs hold the other CPUs,
     * a parallel baseline is no faster than a candidate that lost its parallelism. */
    METHOD_CALM,
    METHOD_NET, /* see usage.h for these two */
    METHOD_DUET,
    METHOD_COUNT
} Method;

/* A sample is the entry's command, and then the program that it produced. */
typedef enum { PHASE_COMMAND, PHASE_RUN, PHASE_COUNT } Phase;

typedef struct {
    double threshold;
    bool possible[METHOD_COUNT]; /* the caller may rule one out at any time */
    bool sound[METHOD_COUNT][PHASE_COUNT];
    UsageRecord records[PHASE_COUNT];
} Methods;

void methods_init(Methods *methods, double threshold);
void methods_clear(Methods *methods);

/* Whether solo samples have to be taken with SAMPLE_WATCH. */
bool methods_need_watching(const Methods *methods);

/* Learns from one round's samples, taken in turn or in a duet. */
void methods_observe(Methods *methods, const Sample samples[SIDE_COUNT], bool in_duet);

/* Whether `method` could come to judge this metric, and whether it may now. */
bool methods_might_allow(const Methods *methods, Method method, const char *metric);
bool methods_allow(const Methods *methods, Method method, const char *metric);

/* Rewrites one round's wall times as `method` sees them: NaN where it has no use for them. */
void methods_convert(const Methods *methods, Method method, Sample samples[SIDE_COUNT]);
