#include "history/batch.h"

#include "history/contents.h"
#include "history/layout.h"
#include "history/retention.h"

/* Writers that follow one fast clock with equal files still take different names. */
enum { LARGEST_STEP_US = 1000 };

typedef struct {
    char *folder;
    gint64 moment;
    Tip tip;
    BatchCondition condition;
} Draft;

static void draft_clear(Draft *draft)
{
    g_free(draft->folder);
}

Batch *batch_new(HistoryStore *store, HistoryReach reach, GError **error)
{
    g_autoptr(GitLock) lock = git_lock(store->git, error);
    if (!lock || !branch_prepare_to_write(store, error))
        return NULL;
    GPtrArray *known = branch_visible_files(store, reach, error);
    if (!known)
        return NULL;
    Batch *batch = g_new(Batch, 1);
    *batch = (Batch){
        .store = store,
        .lock = g_steal_pointer(&lock),
        .known = known,
        .last_moment = layout_last_moment(known),
        .drafts = g_array_new(false, false, sizeof(Draft)),
        .texts = g_ptr_array_new_with_free_func(g_free),
    };
    g_array_set_clear_func(batch->drafts, (GDestroyNotify)draft_clear);
    return batch;
}

void batch_free(Batch *batch)
{
    if (!batch)
        return;
    git_unlock(batch->lock);
    g_ptr_array_unref(batch->known);
    g_array_unref(batch->drafts);
    g_ptr_array_unref(batch->texts);
    g_free(batch);
}

gint64 batch_next_moment(Batch *batch)
{
    gint64 now = g_get_real_time();
    batch->last_moment = now > batch->last_moment
                             ? now
                             : batch->last_moment + g_random_int_range(1, LARGEST_STEP_US);
    return batch->last_moment;
}

void batch_add_run(Batch *batch, const Run *run, char *contents, gint64 moment,
                   BatchCondition condition)
{
    Draft draft = { .folder = layout_folder(run_testbed(run)),
                    .moment = moment,
                    .tip = run->dirty ? TIP_DIRTY : TIP_LOCAL,
                    .condition = condition };
    g_array_append_val(batch->drafts, draft);
    g_ptr_array_add(batch->texts, contents);
}

void batch_add_acceptance(Batch *batch, const Acceptance *acceptance, BatchCondition condition)
{
    Draft draft = { .folder = g_strdup(LAYOUT_ACCEPTANCES),
                    .moment = batch_next_moment(batch),
                    .tip = TIP_LOCAL,
                    .condition = condition };
    g_array_append_val(batch->drafts, draft);
    g_ptr_array_add(batch->texts, contents_of_acceptance(acceptance));
}

static gboolean has_id(const void *file, const void *id)
{
    return g_str_equal(((const GitFile *)file)->id, id);
}

static GPtrArray *files_for(const Batch *batch, Tip tip, char **ids)
{
    GPtrArray *files = git_files_new();
    for (guint i = 0; i < batch->drafts->len; i++) {
        const Draft *draft = &g_array_index(batch->drafts, Draft, i);
        if (draft->tip != tip ||
            (draft->condition == BATCH_UNLESS_KNOWN &&
             g_ptr_array_find_with_equal_func(batch->known, ids[i], has_id, NULL)))
            continue;
        g_autofree char *path = layout_path(draft->folder, draft->moment, ids[i]);
        git_files_add(files, path, ids[i]);
    }
    return files;
}

/* With nothing waiting, the local branch starts afresh from the remote's, which lets the push
 * that follows send it as it is. */
static bool catch_up(HistoryStore *store, GError **error)
{
    char **tips = store->tips;
    bool nothing_waits = !tips[TIP_LOCAL] || g_strcmp0(tips[TIP_LOCAL], tips[TIP_SENT]) == 0;
    return !nothing_waits || !tips[TIP_REMOTE] || branch_adopt(store, tips[TIP_REMOTE], error);
}

static bool commit_to(const Batch *batch, Tip tip, char **ids, const char *message, GError **error)
{
    HistoryStore *store = batch->store;
    g_autoptr(GPtrArray) added = files_for(batch, tip, ids);
    if (added->len == 0)
        return true;
    if (tip == TIP_LOCAL && !catch_up(store, error))
        return false;
    g_autoptr(GPtrArray) existing = branch_files(store, tip, error);
    g_autofree char *commit =
        existing ? retention_commit(store, store->tips[tip], existing, added, message, error)
                 : NULL;
    return commit && branch_move(store, tip, commit, error);
}

bool batch_commit(Batch *batch, const char *message, GError **error)
{
    g_auto(GStrv) ids = git_write_blobs(batch->store->git, batch->texts, error);
    return ids && commit_to(batch, TIP_LOCAL, ids, message, error) &&
           commit_to(batch, TIP_DIRTY, ids, message, error);
}
