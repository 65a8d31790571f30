/* Runs and histories as JSON; docs/storage.md describes the layout. In every reader here,
 * `error` is never NULL, and its message names the place inside the document but not the file. */
#pragma once

#include "model/history.h"
#include "util/json.h"

/* The version 1 document of ADR-0019, with benchgate's added fields. */
json_t *run_to_json(const Run *run);

/* Also reads runs with summaries alone, and Gruel's later layout, which calls itself version 2.
 * Any later version is an error that says to upgrade. */
Run *run_from_json(const json_t *object, GError **error);

/* The same from text, a benchmark at a time, which is faster for a large run. Here errors do start
 * with `name`. */
Run *run_from_json_text(const char *text, const char *name, GError **error);

json_t *acceptance_to_json(const Acceptance *acceptance);
Acceptance *acceptance_from_json(const json_t *object, GError **error);

json_t *failure_to_json(const Failure *failure);
Failure *failure_from_json(const json_t *object, GError **error);

/* Returns history.json, one run a line; the caller frees it. */
char *history_to_json_text(const History *history);

/* Reads history.json a run at a time. Here errors do start with `name`. */
History *history_from_json_text(const char *text, const char *name, GError **error);
