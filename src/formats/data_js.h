/* The history that github-action-benchmark keeps: `window.BENCHMARK_DATA = {...}`, or the bare JSON
 * of its external-data-json-path. */
#pragma once

#include "formats/quantity.h"
#include "model/history.h"

/* Looks only at the start of `text`. */
bool data_js_recognises(const char *text);

/* Returns a run per commit that was measured, with the results of all suites, oldest first. Suites
 * that measured the same benchmarks, as on two platforms, each get a testbed of their own name.
 * Overwrites the start of `text`. */
History *data_js_read(char *text, const char *name, Better better, GError **error);
