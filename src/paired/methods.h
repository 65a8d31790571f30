/* Which ways of measuring stand for wall time in one trial, as far as its samples show. */
#pragma once

#include "measure/sample.h"
#include "paired/usage.h"

/* From the noisiest to the quietest; see usage.h. */
typedef enum { METHOD_WALL, METHOD_NET, METHOD_DUET, METHOD_COUNT } Method;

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

/* Rewrites the sample's wall times as `method` estimates them. */
void methods_convert(const Methods *methods, Method method, Sample *sample);
