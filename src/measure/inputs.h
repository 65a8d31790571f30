/* The files that define a workload. `folder` is absolute, and stands for the manifest's. */
#pragma once

#include "manifest/manifest.h"

/* Returns what {input} stands for, in turn: the entry's path, the sorted matches of an aggregate,
 * or one NULL. The caller frees the array. A missing file is an error. */
GPtrArray *inputs_find(const Entry *entry, const char *folder, GError **error);

/* Returns every file that `path` and `inputs` name, directly or within a folder; maybe none.
 * The caller frees the array. */
GPtrArray *inputs_files(const Entry *entry, const char *folder);

/* Returns an interned digest of the entry's unexpanded commands and the content of those files
 * that git does not ignore. One of `inputs` that matches nothing is an error. */
const char *inputs_fingerprint(const Entry *entry, const char *folder, GError **error);
