/* A record of the files in a built tree, by which the cache knows that it is still as built. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Records the tree at `root` in the file `record`, and adds up its size. */
bool inventory_take(const char *root, const char *record, guint64 *size_bytes, GError **error);

/* Removes what has been added to the tree since. Returns false if anything was changed or lost. */
bool inventory_restore(const char *root, const char *record);

/* Whether a file or folder of one of these NULL-terminated names is anywhere in the record. */
bool inventory_has_any(const char *record, const char *const *names);
