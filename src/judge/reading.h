/* What one run says about one metric, and what kind of thing that metric is. */
#pragma once

#include "model/benchmark.h"

/* The metric's value with stalled iterations left out: the median of raw samples (of two, the
 * better), or else the mean moved one standard error toward the better side. */
double reading_value(const Metric *metric);

/* The standard error within the run, as a fraction of the mean; 0 where unknown. */
double reading_error(const Metric *metric);

/* Whether a faster or slower machine changes it: true of times and rates, not of bytes. */
bool reading_depends_on_machine(const Metric *metric);

/* Whether the same build is expected to give the same value: `size` and `instructions`. */
bool reading_is_repeatable(const Metric *metric);

/* The smallest change that counts, in the metric's own unit: 1 MiB of `memory`, else 0. */
double reading_floor(const Metric *metric);
