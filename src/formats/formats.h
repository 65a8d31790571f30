/* Result files, benchgate's own and other tools', recognised by their content. docs/formats.md
 * says what each format yields. In every function here, `error` is never NULL. */
#pragma once

#include "model/history.h"

/* Reads one result file ("-" is standard input). `better` is "lower" or "higher", for metrics whose
 * direction the file cannot say. With NULL those are an error, unless they are a harness's extras
 * beside a metric that can be judged. Benchmarks that the harness reported as failed come back in
 * the run's failures; a file with no results is an error. */
Run *formats_read_run(const char *path, const char *better, GError **error);

/* Reads a whole history: the ADR's history.json, Gruel's later layout, or the data.js of
 * github-action-benchmark, whose runs come back oldest first and marked `imported`. `path` and
 * `better` are as above. */
History *formats_read_history(const char *path, const char *better, GError **error);

/* As above, from valid UTF-8 that they may overwrite. Errors start with `name`. */
Run *formats_parse_run(char *text, const char *name, const char *better, GError **error);
History *formats_parse_history(char *text, const char *name, const char *better, GError **error);
