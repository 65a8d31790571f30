#include "history/branch.h"

#include <string.h>

#include "git/ancestry.h"
#include "git/refs.h"
#include "git/remote.h"
#include "git/transfer.h"
#include "history/layout.h"
#include "util/error.h"

void branch_warn(HistoryStore *store, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *warning = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_strv_builder_add(store->warnings, warning);
}

bool branch_refuse(const HistoryStore *store, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return error_set(error,
                     "the branch '%s' cannot hold the benchmark history: %s; name another with "
                     "the 'branch' key in the manifest's [config]",
                     store->branch, cause);
}

bool branch_refresh(HistoryStore *store, GError **error)
{
    char **refs = store->refs;
    const char *names[] = { refs[TIP_LOCAL], refs[TIP_SENT], refs[TIP_DIRTY], refs[TIP_REMOTE],
                            NULL };
    g_autoptr(GHashTable) found = git_read_refs(store->git, names, error);
    if (!found)
        return false;
    for (Tip tip = 0; tip < TIP_COUNT; tip++) {
        g_free(store->tips[tip]);
        store->tips[tip] = refs[tip] ? g_strdup(g_hash_table_lookup(found, refs[tip])) : NULL;
        if (refs[tip])
            g_hash_table_remove(found, refs[tip]);
    }
    if (store->remote_lacks_branch)
        g_clear_pointer(&store->tips[TIP_REMOTE], g_free);

    /* Whatever else was found lies below one of the names. */
    g_autoptr(GList) below = g_hash_table_get_keys(found);
    g_free(store->clash);
    store->clash = below ? g_strdup(below->data) : NULL;
    return true;
}

bool branch_prepare_to_write(HistoryStore *store, GError **error)
{
    if (!branch_refresh(store, error))
        return false;
    if (store->clash)
        return branch_refuse(store, error, "it clashes with %s", store->clash);
    g_autofree char *tree = git_where_checked_out(store->git, store->refs[TIP_LOCAL]);
    return !tree || branch_refuse(store, error, "it is checked out in %s", tree);
}

bool branch_fetch(HistoryStore *store, HistoryReach reach, GError **error)
{
    bool exists = false;
    if (!git_fetch_into(store->git, store->refs[TIP_LOCAL], store->refs[TIP_REMOTE],
                        reach == HISTORY_ALL ? GIT_WHOLE_HISTORY : 1, &exists, error))
        return error_prefix(error, "cannot fetch the '%s' branch from %s: ", store->branch,
                            git_remote(store->git));
    store->fetched = true;
    store->remote_lacks_branch = !exists;
    return true;
}

bool branch_move(HistoryStore *store, Tip tip, const char *commit, GError **error)
{
    if (g_strcmp0(store->tips[tip], commit) == 0)
        return true;
    if (!git_move_ref(store->git, store->refs[tip], commit, store->tips[tip], error))
        return error_prefix(error, "cannot update %s: ", store->refs[tip]);
    g_free(store->tips[tip]);
    store->tips[tip] = g_strdup(commit);
    return true;
}

bool branch_adopt(HistoryStore *store, const char *commit, GError **error)
{
    /* If we die in between, files that the remote has seem to wait, and are found there later. */
    return branch_move(store, TIP_LOCAL, commit, error) &&
           branch_move(store, TIP_SENT, commit, error);
}

static bool shares_history_with_trunk(const Git *git, const char *commit)
{
    g_autofree char *trunk = git_trunk_commit(git, NULL);
    g_autofree char *base = git_merge_base(git, commit, trunk ? trunk : "HEAD", NULL);
    return base != NULL;
}

GPtrArray *branch_files(HistoryStore *store, Tip tip, GError **error)
{
    const char *commit = store->tips[tip];
    if (!commit)
        return git_files_new();
    g_autoptr(GPtrArray) files = git_list_entries(store->git, commit, GIT_MODE_FILE, error);
    if (!files)
        return NULL;
    /* A branch with our files passed this test when the first was added, and the test walks all
     * of its history. */
    if (layout_last_moment(files) == LAYOUT_NO_MOMENT &&
        shares_history_with_trunk(store->git, commit)) {
        branch_refuse(store, error, "%s shares history with trunk", store->refs[tip]);
        return NULL;
    }
    return g_steal_pointer(&files);
}

GPtrArray *branch_waiting_files(HistoryStore *store, GError **error)
{
    char **tips = store->tips;
    if (!tips[TIP_LOCAL] || g_strcmp0(tips[TIP_LOCAL], tips[TIP_SENT]) == 0)
        return git_files_new();
    const char *shared[] = { tips[TIP_SENT], tips[TIP_REMOTE], NULL };
    return git_list_written(store->git, tips[TIP_LOCAL], shared + !tips[TIP_SENT], error);
}

void branch_copy_files(GPtrArray *into, const GPtrArray *files, const GPtrArray *others,
                       bool present)
{
    g_autoptr(GHashTable) paths = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < others->len; i++)
        g_hash_table_add(paths, ((GitFile *)others->pdata[i])->path);
    for (guint i = 0; i < files->len; i++) {
        const GitFile *file = files->pdata[i];
        if ((bool)g_hash_table_contains(paths, file->path) == present)
            git_files_add(into, file->path, file->id);
    }
}

/* Takes `more`, whose being NULL means that it failed. */
static bool append(GPtrArray *files, GPtrArray *more)
{
    if (more)
        g_ptr_array_extend_and_steal(files, more);
    return more != NULL;
}

static bool append_local_files(HistoryStore *store, GPtrArray *files, GError **error)
{
    if (!store->tips[TIP_REMOTE])
        return append(files, branch_files(store, TIP_LOCAL, error));
    if (g_strcmp0(store->tips[TIP_LOCAL], store->tips[TIP_SENT]) == 0)
        return true;
    g_autoptr(GPtrArray) kept = branch_files(store, TIP_LOCAL, error);
    g_autoptr(GPtrArray) waiting = kept ? branch_waiting_files(store, error) : NULL;
    if (waiting)
        branch_copy_files(files, kept, waiting, true);
    return waiting != NULL;
}

GPtrArray *branch_visible_files(HistoryStore *store, HistoryReach reach, GError **error)
{
    static const Tip holders[] = { TIP_REMOTE, TIP_LOCAL, TIP_DIRTY };
    g_autoptr(GPtrArray) files = branch_files(store, TIP_REMOTE, error);
    if (!files || !append_local_files(store, files, error) ||
        !append(files, branch_files(store, TIP_DIRTY, error)))
        return NULL;
    for (size_t i = 0; reach == HISTORY_ALL && i < G_N_ELEMENTS(holders); i++) {
        const char *commit = store->tips[holders[i]];
        const char *listed[] = { holders[i] == TIP_LOCAL ? store->tips[TIP_REMOTE] : NULL, NULL };
        if (commit && !append(files, git_list_written(store->git, commit, listed, error)))
            return NULL;
    }
    return g_steal_pointer(&files);
}
