/* Verdicts as JSON: what `--format json` prints, and what `check --save` hands to `report`. */
#pragma once

#include "model/verdict.h"
#include "util/json.h"

json_t *verdict_to_json(const Verdict *verdict);

/* Writes the verdict with its run inside. `run` is NULL where the gate failed before it had one. */
bool verdict_save(const char *path, const Verdict *verdict, const Run *run, GError **error);

/* Reads what verdict_save() wrote, and gives the caller its run too, or NULL. Types and sizes are
 * checked, but every string is still whatever the file's author chose. */
Verdict *verdict_load(const char *path, Run **run, GError **error);
