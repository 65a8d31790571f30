/* The refs behind a HistoryStore. For the files of this module only.
 *
 * The local branch is the remote's as it once was, with commits on top for what waits to be
 * pushed. Readers see the remote's files together with those that wait. */
#pragma once

#include "git/objects.h"
#include "history/store.h"

typedef enum {
    TIP_LOCAL,  /* the local branch */
    TIP_REMOTE, /* the remote's branch, as last fetched */
    TIP_SENT,   /* the last commit of the local branch that the remote is known to have */
    TIP_DIRTY,  /* runs of modified work trees, on a ref that not even `git push --all` sends */
    TIP_COUNT,
} Tip;

struct HistoryStore {
    const Git *git;
    char *branch;
    char *refs[TIP_COUNT]; /* that of TIP_REMOTE is NULL without a remote */
    char *tips[TIP_COUNT]; /* as of branch_refresh(); NULL where there is none */
    char *clash;           /* a branch such as perf/fix, beside which git allows no `perf` */
    bool fetched, remote_lacks_branch;
    GHashTable *documents; /* see contents.h */
    GStrvBuilder *warnings;
};

void branch_warn(HistoryStore *store, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* An error that says why the branch cannot hold a history, and how to choose another. */
bool branch_refuse(const HistoryStore *store, GError **error, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Reads where the refs are now. */
bool branch_refresh(HistoryStore *store, GError **error);

/* As branch_refresh(), and refuses a branch that must not be moved. */
bool branch_prepare_to_write(HistoryStore *store, GError **error);

/* Updates TIP_REMOTE. Unlike history_fetch(), any failure is an error. */
bool branch_fetch(HistoryStore *store, HistoryReach reach, GError **error);

bool branch_move(HistoryStore *store, Tip tip, const char *commit, GError **error);

/* Resets the local branch to a `commit` of the remote's that holds all that was waiting. */
bool branch_adopt(HistoryStore *store, const char *commit, GError **error);

/* The GitFiles at a tip; none if it does not exist. Refuses a branch of the project's code. */
GPtrArray *branch_files(HistoryStore *store, Tip tip, GError **error);

/* The GitFiles that were recorded here and never pushed, however many retention has dropped. */
GPtrArray *branch_waiting_files(HistoryStore *store, GError **error);

/* The GitFiles that a reader sees. A path may repeat; the first is the one that counts. */
GPtrArray *branch_visible_files(HistoryStore *store, HistoryReach reach, GError **error);

/* Appends copies of those of `files` whose path is (or, if not `present`, is not) in `others`. */
void branch_copy_files(GPtrArray *into, const GPtrArray *files, const GPtrArray *others,
                       bool present);
