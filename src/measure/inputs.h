/* The files that define a workload. `folder` is absolute, and stands for the manifest's. */
#pragma once

#include "manifest/manifest.h"

/* Returns what {input} stands for, in turn: the entry's path, the sorted matches of an aggregate,
 * or one NULL. The caller frees the array. It is an error if `path`, or one of
 * `inputs`, names nothing. */
GPtrArray *inputs_find(const Entry *entry, const char *folder, GError **error);

/* Returns every file that `path` and `inputs` name, directly or within a folder; maybe none.
 * The caller frees the array. */
GPtrArray *inputs_files(const Entry *entry, const char *folder);

/* Returns the set of the entries' files that git ignores, for the caller to free. Asking costs a
 * process, so ask once for all entries. */
GHashTable *inputs_ignored(const GPtrArray *entries, const char *folder);

/* Returns an interned digest of the entry's unexpanded commands and the content of its files,
 * but for the `ignored` ones. */
const char *inputs_digest(const Entry *entry, const char *folder, GHashTable *ignored,
                          GError **error);
