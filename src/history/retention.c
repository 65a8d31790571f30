#include "history/retention.h"

#include <string.h>

#include "history/contents.h"
#include "history/layout.h"
#include "judge/judge.h"

/* Adds the removal of each run below `folder` that the tip can do without. A file that benchgate
 * did not name, or cannot read, is never among them. */
static bool find_expired(HistoryStore *store, const GPtrArray *files, const char *folder,
                         GPtrArray *expired, GError **error)
{
    g_autoptr(GPtrArray) candidates = layout_select(files, folder);
    if (candidates->len <= HISTORY_KEPT_RUNS)
        return true;
    g_autoptr(History) whole = contents_read(store, files, folder, HISTORY_KEPT, error);
    if (!whole || whole->runs->len <= HISTORY_KEPT_RUNS)
        return whole != NULL;
    const Run *newest = whole->runs->pdata[whole->runs->len - 1];
    g_autoptr(History) history = history_of_testbed(whole, run_testbed(newest));
    g_autoptr(GHashTable) in_use = judge_runs_in_use(history);

    size_t newer = 0;
    for (guint i = candidates->len; i-- > 0;) {
        const GitFile *file = candidates->pdata[i];
        const Run *run = contents_run(store, file);
        if (!run || layout_moment(file->path) == LAYOUT_NO_MOMENT)
            continue;
        if (++newer > HISTORY_KEPT_RUNS && run->acceptances->len == 0 &&
            !g_hash_table_contains(in_use, run))
            git_files_add(expired, file->path, NULL);
    }
    return true;
}

static GPtrArray *find_all_expired(HistoryStore *store, const GPtrArray *existing,
                                   const GPtrArray *added, GError **error)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    g_ptr_array_extend(files, (GPtrArray *)existing, NULL, NULL);
    g_ptr_array_extend(files, (GPtrArray *)added, NULL, NULL);
    g_autoptr(GHashTable) folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) runs = layout_select(added, LAYOUT_RUNS);
    g_autoptr(GPtrArray) expired = git_files_new();
    for (guint i = 0; i < runs->len; i++) {
        const char *path = ((const GitFile *)runs->pdata[i])->path;
        char *folder = g_strndup(path, strrchr(path, '/') + 1 - path);
        if (g_hash_table_add(folders, folder) && !g_str_equal(folder, LAYOUT_RUNS) &&
            !find_expired(store, files, folder, expired, error))
            return NULL;
    }
    return g_steal_pointer(&expired);
}

char *retention_commit(HistoryStore *store, const char *parent, const GPtrArray *existing,
                       const GPtrArray *added, const char *message, GError **error)
{
    g_autoptr(GPtrArray) expired = find_all_expired(store, existing, added, error);
    if (!expired)
        return NULL;
    g_autoptr(GPtrArray) expired_on_arrival = git_files_new();
    branch_copy_files(expired_on_arrival, expired, added, true);
    if (expired_on_arrival->len == 0) {
        branch_copy_files(expired, added, expired_on_arrival, false);
        return git_write_commit(store->git, parent, expired, message, error);
    }
    g_autofree char *with_all = git_write_commit(store->git, parent, added, message, error);
    if (!with_all)
        return NULL;
    return git_write_commit(store->git, with_all, expired, "Drop the oldest runs\n", error);
}
