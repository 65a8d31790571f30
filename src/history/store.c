#include "history/store.h"

#include "git/refs.h"
#include "git/remote.h"
#include "history/contents.h"
#include "history/layout.h"
#include "util/interrupt.h"

HistoryStore *history_open(const Git *git, const char *branch, GError **error)
{
    g_autoptr(HistoryStore) store = g_new0(HistoryStore, 1);
    store->git = git;
    store->branch = g_strdup(branch ? branch : HISTORY_DEFAULT_BRANCH);
    store->documents = contents_table_new();
    store->warnings = g_strv_builder_new();
    store->refs[TIP_LOCAL] = g_strconcat("refs/heads/", store->branch, NULL);
    store->refs[TIP_SENT] = g_strconcat("refs/benchgate/sent/", store->branch, NULL);
    store->refs[TIP_DIRTY] = g_strconcat("refs/benchgate/dirty/", store->branch, NULL);
    if (git_remote(git))
        store->refs[TIP_REMOTE] =
            g_strconcat("refs/remotes/", git_remote(git), "/", store->branch, NULL);

    if (!g_str_equal(store->branch, HISTORY_DEFAULT_BRANCH) &&
        !git_is_ref_name(store->refs[TIP_LOCAL])) {
        branch_refuse(store, error, "git allows no branch of that name");
        return NULL;
    }
    return g_steal_pointer(&store);
}

void history_close(HistoryStore *store)
{
    if (!store)
        return;
    for (Tip tip = 0; tip < TIP_COUNT; tip++) {
        g_free(store->refs[tip]);
        g_free(store->tips[tip]);
    }
    g_free(store->branch);
    g_free(store->clash);
    g_hash_table_unref(store->documents);
    g_strv_builder_unref(store->warnings);
    g_free(store);
}

bool history_fetch(HistoryStore *store, HistoryReach reach, GError **error)
{
    g_autoptr(GError) failure = NULL;
    if (!git_remote(store->git) || branch_fetch(store, reach, &failure))
        return true;
    if (!interrupt_check(error) || !branch_refresh(store, error))
        return false;
    bool has_copy = store->tips[TIP_REMOTE] || store->tips[TIP_LOCAL];
    if (!has_copy || (reach == HISTORY_ALL && git_is_shallow(store->git))) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return false;
    }
    branch_warn(store, "%s\nGoing on with the runs that this clone has, which may not be all.",
                failure->message);
    return true;
}

History *history_load(HistoryStore *store, const char *testbed, HistoryReach reach, GError **error)
{
    if (!branch_refresh(store, error))
        return NULL;
    g_autoptr(GPtrArray) files = branch_visible_files(store, reach, error);
    if (!files)
        return NULL;
    g_autofree char *folder = testbed ? layout_folder(testbed) : g_strdup(LAYOUT_RUNS);
    g_autoptr(History) history = contents_read(store, files, folder, reach, error);
    return history && testbed ? history_of_testbed(history, testbed) : g_steal_pointer(&history);
}

char **history_take_warnings(HistoryStore *store)
{
    return g_strv_builder_end(store->warnings);
}
