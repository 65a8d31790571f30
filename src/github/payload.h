/* Reading GitHub's JSON, in which almost any member can be absent or null. */
#pragma once

#include "util/json.h"

/* Follow a dotted path such as "head.repo.id". Anything missing or of another type gives NULL
 * or 0. The results are borrowed. */
const json_t *payload_at(const json_t *value, const char *path);
const char *payload_text(const json_t *value, const char *path);
gint64 payload_id(const json_t *value, const char *path);

/* The text at `path` if it is a full commit id other than all zeros; else NULL. */
const char *payload_commit(const json_t *value, const char *path);

bool payload_is_commit(const char *text);
