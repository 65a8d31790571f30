/* Compilers' own reports of the time in each pass. Each reader adds what it finds to the passes
 * of `into`, so several reports sum, and returns whether its input was such a report. */
#pragma once

#include "model/benchmark.h"
#include "util/json.h"

/* The table that GCC's -ftime-report prints, among any other lines. */
bool pass_formats_read_gcc(const char *text, Benchmark *into);

/* The trace that Clang's -ftime-trace writes. */
bool pass_formats_read_clang(const json_t *document, Benchmark *into);

/* Gruel's --benchmark-json: {"passes": [{"name", "duration_ms"}]}, or the ADR's layout. */
bool pass_formats_read_gruel(const json_t *document, Benchmark *into);

/* The same, among any other output. */
bool pass_formats_read_gruel_text(const char *text, Benchmark *into);
