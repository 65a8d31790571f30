/* Measuring a manifest's benchmarks in one checkout. */
#pragma once

#include "manifest/selection.h"
#include "model/run.h"

/* `stage` is what is going on ("Measuring"), `item` what it is being done to (or NULL), and
 * `fraction` how much of the stage is done (or NaN). progress_update() is one of these. */
typedef void (*ProgressFunc)(const char *stage, const char *item, double fraction, void *data);

typedef struct {
    Selection selection;
    unsigned iterations;   /* 0: as the manifest says */
    bool instructions;     /* count them for every entry, not only for those that ask */
    bool build;            /* first run the manifest's `build`, if it has one */
    ProgressFunc progress; /* or NULL */
    void *progress_data;
} MeasureOptions;

/* Measures the selected entries, with commands starting in `root`, and fills in the run's host.
 * A benchmark that fails goes into the run's failures, and the others are still measured.
 * An error means that the job could not be done at all, or was interrupted. */
Run *measure_run(const Manifest *manifest, const char *root, const MeasureOptions *options,
                 GError **error);
