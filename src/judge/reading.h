/* What one run says about one metric, and what kind of thing that metric is. */
#pragma once

#include "model/benchmark.h"

/* How much a run has kept of its samples, from least to most. */
typedef enum { DETAIL_MEAN, DETAIL_SUMMARY, DETAIL_SAMPLES } Detail;

Detail reading_detail(const Metric *metric);

/* The metric's value with stalled iterations left out: the median of raw samples (of two, the
 * better), or else the mean, which for fewer than ten samples is moved one standard error toward
 * the better side. */
double reading_value(const Metric *metric);

/* The value as it would be read if no more than `detail` had been kept. */
double reading_value_at(const Metric *metric, Detail detail);

/* The standard error within the run, as a fraction of the mean; 0 where unknown. */
double reading_error(const Metric *metric);

/* Whether a faster or slower machine changes it: true of times and rates, not of bytes. */
bool reading_depends_on_machine(const Metric *metric);

/* Whether the same build is expected to give the same value: `size` and `instructions`. */
bool reading_is_repeatable(const Metric *metric);

/* The smallest change that counts, in the metric's own unit: 1 MiB of `memory`, else 0. */
double reading_floor(const Metric *metric);

/* The most degrees of freedom that its tail is given. A produced program that ends within
 * milliseconds can have all its iterations inside one disturbance, too seldom for a history to
 * show it. */
double reading_lightest_tail(const Metric *metric);
