/* Judging one metric from pairs of values, a baseline's and a candidate's taken together. */
#pragma once

#include "model/verdict.h"

typedef enum { SIDE_BASELINE, SIDE_CANDIDATE, SIDE_COUNT } Side;

typedef struct {
    Result *result;   /* inconclusive until the pairs show otherwise */
    bool settled;     /* the result is final, and more pairs are of no use */
    bool informative; /* as its metric is: not worth a pair of its own */
    bool repeatable;  /* see reading.h for this and the next */
    double floor;
    GArray *values[SIDE_COUNT]; /* of double */
    size_t judged;              /* the pairs behind the result */
} PairedSeries;

PairedSeries *paired_series_new(const Benchmark *benchmark, const Metric *metric);
void paired_series_free(PairedSeries *series);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PairedSeries, paired_series_free)

void paired_series_add(PairedSeries *series, double baseline, double candidate);

/* Brings the result up to date. However often this is called, the chance of a false `regressed`
 * stays below `alarm_rate`. */
void paired_series_judge(PairedSeries *series, double alarm_rate);

/* Whether a paired result's whole interval is on the good side of its threshold. */
bool paired_result_clears(const Result *result);
