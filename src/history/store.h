/* The perf branch: runs and acceptances, one immutable file each. docs/storage.md has the layout.
 * Nothing here touches the work tree, the index or HEAD. In every function, `error` is never
 * NULL. */
#pragma once

#include "git/git.h"
#include "model/history.h"

#define HISTORY_DEFAULT_BRANCH "perf"

typedef struct HistoryStore HistoryStore;

typedef enum {
    HISTORY_KEPT, /* what retention keeps at the tip */
    HISTORY_ALL,  /* every run that was ever recorded */
} HistoryReach;

/* Opens `branch` (NULL: the default), which need not exist yet, without using the network.
 * `git` must outlive the store. */
HistoryStore *history_open(const Git *git, const char *branch, GError **error);
void history_close(HistoryStore *store);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HistoryStore, history_close)

/* Brings the remote's runs here. No remote, or no such branch on it, is success. An unreachable
 * remote is a warning if this clone holds a copy to go on with, and otherwise an error, after
 * which the store can still record. */
bool history_fetch(HistoryStore *store, HistoryReach reach, GError **error);

/* Returns the runs of `testbed` (NULL: of all) in the order they were recorded, those that wait
 * here for a push and dirty ones included, and every acceptance. The runs belong to the store, so
 * free the History first. A file that cannot be read is left out, with a warning. */
History *history_load(HistoryStore *store, const char *testbed, HistoryReach reach, GError **error);

/* Store something locally, where it waits for history_push(). A dirty run is never pushed. */
bool history_record(HistoryStore *store, const Run *run, GError **error);
bool history_accept(HistoryStore *store, const GPtrArray *acceptances, GError **error);

/* As history_record(), unless the tip holds this very run: for a job that may be run again. */
bool history_record_once(HistoryStore *store, const Run *run, GError **error);

/* Stores locally what `imported` holds and the branch never did, among the other runs by date.
 * Fetch HISTORY_ALL first. `added` gets the number of new runs. */
bool history_import(HistoryStore *store, const History *imported, size_t *added, GError **error);

/* Sends all that waits, retrying while other writers get in first. After a failure it still
 * waits. */
bool history_push(HistoryStore *store, GError **error);

/* Returns the warnings since the last call, NULL-terminated; the caller frees them. */
char **history_take_warnings(HistoryStore *store);
