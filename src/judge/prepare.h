/* From the runs of a history to a series that is ready to be judged against or charted. */
#pragma once

#include "judge/series.h"

/* The series that `metric` of a candidate's `benchmark` is judged against. */
Series *prepare_for_candidate(const Ledger *ledger, const Run *candidate,
                              const Benchmark *benchmark, const Metric *metric);

/* The series that ends with `metric` of `benchmark` in the ledger's run `index`. */
Series *prepare_up_to(const Ledger *ledger, size_t index, const Benchmark *benchmark,
                      const Metric *metric);
