/* Fitting other tools' samples and summaries into a metric. */
#pragma once

#include "model/benchmark.h"

/* Far above any measurement, and low enough that sums of squares stay finite. */
#define SAMPLES_LARGEST 1e100

/* Joins a summary to what the metric holds, as if all the samples had been summarised together.
 * A deviation or count that makes no sense is taken as unknown. */
void samples_pool(Metric *metric, double mean, double sd, double count);

/* Replaces a set too large to store with every run by the means of its equal slices in sorted
 * order. That keeps the mean exactly, and the median and other quantiles to within a slice. */
void samples_thin(Metric *metric);
