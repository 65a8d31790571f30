/* One element of a run's "benchmarks", as docs/storage.md describes it. */
#pragma once

#include "model/benchmark.h"
#include "util/json.h"

json_t *benchmark_to_json(const Benchmark *benchmark);

/* Also reads the ADR's bare layout and Gruel's later one. `error` is never NULL. */
Benchmark *benchmark_from_json(const json_t *object, GError **error);
