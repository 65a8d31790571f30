/* Judging one run against one other, by the samples that each holds. */
#pragma once

#include "model/verdict.h"

/* Welch's t-test on each metric, with Holm's correction. A `threshold` of 0 leaves each benchmark
 * its own. Fails if the runs come from different harnesses or share no benchmark. */
Verdict *judge_two_runs(const Run *baseline, const Run *candidate, double threshold,
                        GError **error);
