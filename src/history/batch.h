/* Files on their way to the local branch. For the files of this module only. */
#pragma once

#include "git/refs.h"
#include "history/branch.h"

typedef struct {
    HistoryStore *store;
    GitLock *lock;
    GPtrArray *known; /* the GitFiles that readers see already */
    gint64 last_moment;
    GArray *drafts;
    GPtrArray *texts; /* one for each draft */
} Batch;

/* Holds the repository's lock until the batch is freed. Refuses a branch that is unfit. */
Batch *batch_new(HistoryStore *store, HistoryReach reach, GError **error);
void batch_free(Batch *batch);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Batch, batch_free)

/* Now, or if some writer's clock is ahead, just after all that is known. */
gint64 batch_next_moment(Batch *batch);

typedef enum { BATCH_ALWAYS, BATCH_UNLESS_KNOWN } BatchCondition;

/* Takes over `contents`, which contents_of_run() made of `run`. */
void batch_add_run(Batch *batch, const Run *run, char *contents, gint64 moment,
                   BatchCondition condition);
void batch_add_acceptance(Batch *batch, const Acceptance *acceptance, BatchCondition condition);

bool batch_commit(Batch *batch, const char *message, GError **error);
