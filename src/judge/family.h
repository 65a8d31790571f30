/* A family: one metric of the benchmarks that one harness measured on one runner. Its members
 * share a noise model, and a part of the commit's error rate. */
#pragma once

#include "judge/ledger.h"
#include "model/verdict.h"

typedef struct {
    const Benchmark *benchmark;
    const Metric *metric;
    Result *result;
} Member;

/* Fills in each Member's result, and adds the open findings and any note to `verdict`. */
void family_judge(const GArray *members, double alpha, const Ledger *ledger, const Run *candidate,
                  Verdict *verdict);
