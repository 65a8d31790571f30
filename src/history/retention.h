/* Adding files to the branch while keeping its tip small. For the files of this module only. */
#pragma once

#include "history/branch.h"

/* Returns a new commit on `parent` (NULL: none), whose files are `existing`, that adds the
 * GitFiles in `added` and drops the runs of their testbeds that are no longer needed. Every added
 * file is in that commit or in its parent, so none is ever out of reach. */
char *retention_commit(HistoryStore *store, const char *parent, const GPtrArray *existing,
                       const GPtrArray *added, const char *message, GError **error);
