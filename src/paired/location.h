/* Where a path is, in relation to a tree. */
#pragma once

#include <stdbool.h>

/* Returns `path` made absolute, with its links followed as far as it exists. The caller frees it.
 */
char *location_resolve(const char *path);

/* Returns the part of `path` below `root`, borrowed: "" for the root, and NULL outside it. */
const char *location_below(const char *path, const char *root);

/* Whether `path`, which need not exist, is in `root` once links are followed. */
bool location_leads_into(const char *path, const char *root);

/* Returns the place in `to` that `path` has in `from`, or NULL outside. The caller frees it. */
char *location_move(const char *path, const char *from, const char *to);
