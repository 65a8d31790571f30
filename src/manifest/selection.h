/* Choosing some of a manifest's entries. */
#pragma once

#include "manifest/manifest.h"

/* All zeros selects everything. */
typedef struct {
    char **filters; /* globs for names, with or without the "@O2"; any may match. Or NULL */
    unsigned shard, shard_count; /* shard I of N, counted from 1 */
} Selection;

/* Reads "I/N". */
bool selection_parse_shard(Selection *selection, const char *text, GError **error);

/* Returns the chosen entries, borrowed from `manifest`; the caller frees the array. Choosing
 * nothing is an error, and so is a filter that matches nothing. */
GPtrArray *selection_apply(const Selection *selection, const Manifest *manifest, GError **error);
