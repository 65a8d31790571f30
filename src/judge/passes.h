/* Which passes of a compiler account for a change in its time. */
#pragma once

#include "model/verdict.h"

/* Fills `result->passes` with those whose own time, without their children's, moved the way the
 * result did, largest first. `baselines` holds `count` earlier measurements of the benchmark, of
 * which each pass's median counts, times `scale` (1 unless the machine's speed differed). */
void judge_explain_passes(Result *result, const Benchmark *const *baselines, size_t count,
                          double scale, const Benchmark *candidate);
