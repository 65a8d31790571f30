/* What the files on the branch say. For the files of this module only.
 * The store keeps each file that it has parsed, so that retention need not parse it again. */
#pragma once

#include "history/branch.h"

/* An empty table for a store's `documents`. */
GHashTable *contents_table_new(void);

/* Returns the acceptances in `files` and the runs below `folder`, which stay the store's. A file
 * that cannot be read is left out, with one warning. */
History *contents_read(HistoryStore *store, const GPtrArray *files, const char *folder,
                       HistoryReach reach, GError **error);

/* The run that contents_read() found in a file; NULL if it found none. */
const Run *contents_run(const HistoryStore *store, const GitFile *file);

/* The text of a file. The caller frees what is returned. */
char *contents_of_run(const Run *run);
char *contents_of_acceptance(const Acceptance *acceptance);
