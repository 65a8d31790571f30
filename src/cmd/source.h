/* Where a command's history comes from: --history FILE, or else the perf branch. */
#pragma once

#include "history/store.h"

typedef struct {
    History *history;    /* set by source_load(); lives as long as the Source */
    const Git *git;      /* NULL with --history, unless the caller gave one */
    HistoryStore *store; /* NULL with --history */
    History *file;       /* private, as is the next */
    Git *own_git;
} Source;

/* Opens the source that cmd_options names, without reading it. With a NULL `git` it finds the
 * repository, if it needs one. With a NULL `branch` it takes the `branch` key of the manifest, if
 * there is one. */
Source *source_open(const Git *git, const char *branch, GError **error);

/* Reads the file, or fetches the branch, and sets `source->history` to the runs of `testbed`
 * (NULL: of all). Prints any warnings. After a failure, `source->store` can still record. */
bool source_load(Source *source, const char *testbed, HistoryReach reach, GError **error);

/* Both steps, for commands that only read: all testbeds, or the one that --testbed names, which
 * must then have runs. */
Source *source_read(HistoryReach reach, GError **error);

/* After a change to the branch: pushes it, or else tells the user how to. */
bool source_share(const Source *source, bool push, GError **error);

/* Prints the warnings that are left, and frees everything. */
void source_free(Source *source);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Source, source_free)
