/* Result files, benchgate's own and other tools', recognised by their content. */
#pragma once

#include "model/history.h"

/* Reads one result file ("-" is standard input). `better` is "lower" or "higher", for metrics whose
 * direction the file cannot say, or NULL to make those an error. Benchmarks that the harness
 * reported as failed come back in the run's failures; a file with no results is an error. */
Run *formats_read_run(const char *path, const char *better, GError **error);

/* Reads a whole history: the ADR's history.json, Gruel's later layout, or the data.js of
 * github-action-benchmark, whose runs come back oldest first and marked `imported`. `path` and
 * `better` are as above. */
History *formats_read_history(const char *path, const char *better, GError **error);
