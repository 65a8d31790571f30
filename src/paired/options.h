/* How a paired comparison is run. All zeros is the default. */
#pragma once

#include "measure/measure.h"

typedef struct {
    double budget_seconds; /* builds aside; 0: a minute or ten rounds, whichever is longer */
    double threshold;      /* 0: each benchmark's own */
    bool instructions;     /* count them for every entry, not only for those that ask */
    ProgressFunc progress; /* or NULL */
    void *progress_data;
} PairedOptions;

/* Tells `options->progress`, if there is one. */
void paired_report(const PairedOptions *options, const char *stage, const char *item,
                   double fraction);
