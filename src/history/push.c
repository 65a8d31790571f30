#include "git/refs.h"
#include "git/remote.h"
#include "git/transfer.h"
#include "history/retention.h"
#include "util/error.h"
#include "util/interrupt.h"
#include "util/text.h"

/* A lost race means that another writer is done, so racing ends by itself and may go on long.
 * A failure that nobody's success explains is tried again only briefly. */
enum { MOST_ATTEMPTS = 300, MOST_FRUITLESS_ATTEMPTS = 3 };
enum {
    MOST_DOUBLINGS = 5,
    SHORTEST_WINDOW_US = G_USEC_PER_SEC,
    LONGEST_WINDOW_US = 15 * G_USEC_PER_SEC
};

/* Puts what waits on top of the remote's tip, or on nothing. */
static char *replay_waiting(HistoryStore *store, GError **error)
{
    const char *remote = store->tips[TIP_REMOTE];
    g_autoptr(GPtrArray) existing = branch_files(store, TIP_REMOTE, error);
    g_autoptr(GPtrArray) waiting = existing ? branch_waiting_files(store, error) : NULL;
    if (!waiting)
        return NULL;
    g_autoptr(GPtrArray) added = git_files_new();
    branch_copy_files(added, waiting, existing, false);
    if (remote && added->len == 0)
        return g_strdup(remote);
    g_autofree char *message =
        g_strdup_printf("Add %u record%s\n", added->len, text_plural(added->len));
    return retention_commit(store, remote, existing, added, message, error);
}

static char *commit_to_push(HistoryStore *store, unsigned attempt, GError **error)
{
    char **tips = store->tips;
    /* Only at first: somebody may have wound the local branch back. */
    bool builds_on_remote = attempt == 1 && g_strcmp0(tips[TIP_REMOTE], tips[TIP_SENT]) == 0;
    /* If the remote has lost the branch, a clone with all of its history can bring that back. */
    bool can_restore = !tips[TIP_REMOTE] && !git_is_shallow(store->git);
    return builds_on_remote || can_restore ? g_strdup(tips[TIP_LOCAL])
                                           : replay_waiting(store, error);
}

static bool push_once(HistoryStore *store, unsigned attempt, GError **error)
{
    g_autofree char *commit = commit_to_push(store, attempt, error);
    if (!commit)
        return false;
    if (g_strcmp0(commit, store->tips[TIP_REMOTE]) != 0) {
        git_release_ref(store->git, store->refs[TIP_REMOTE]);
        if (!git_push(store->git, commit, store->refs[TIP_LOCAL], error))
            return false;
        store->remote_lacks_branch = false;
    }
    /* Git moves its own copy of the remote's branch only where the clone tracks that branch. */
    return branch_refresh(store, error) && branch_move(store, TIP_REMOTE, commit, error) &&
           branch_adopt(store, commit, error);
}

/* Exponential backoff as on Ethernet: the unit is the time that an attempt takes, since that is
 * how long two writers can collide for, and the draw is random so that they do not meet again. */
static void back_off(unsigned attempts, gint64 attempt_us)
{
    gint64 window_us = attempt_us << MIN(attempts, MOST_DOUBLINGS);
    g_usleep((gulong)(g_random_double() * CLAMP(window_us, SHORTEST_WINDOW_US, LONGEST_WINDOW_US)));
}

static bool push_with_retries(HistoryStore *store, GError **error)
{
    unsigned fruitless = 0;
    g_autofree char *last_seen = NULL;
    for (unsigned attempt = 1;; attempt++) {
        gint64 start_us = g_get_monotonic_time();
        g_autoptr(GError) failure = NULL;
        bool reached =
            (attempt == 1 && store->fetched) || branch_fetch(store, HISTORY_KEPT, &failure);
        if (reached && branch_refresh(store, &failure) && push_once(store, attempt, &failure))
            return true;

        gint64 attempt_us = g_get_monotonic_time() - start_us;
        bool timed_out = !reached && attempt_us > LONGEST_WINDOW_US;
        const char *seen = store->tips[TIP_REMOTE];
        fruitless = g_strcmp0(seen, last_seen) == 0 ? fruitless + 1 : 1;
        if (timed_out || fruitless == MOST_FRUITLESS_ATTEMPTS || attempt == MOST_ATTEMPTS) {
            g_propagate_error(error, g_steal_pointer(&failure));
            return false;
        }
        g_free(last_seen);
        last_seen = g_strdup(seen);
        if (!interrupt_check(error))
            return false;
        back_off(attempt, attempt_us);
    }
}

/* The remote's own refusal does not tell the user what to do about it. */
static void explain_clash(const HistoryStore *store, GError **error)
{
    g_autofree char *pattern = g_strconcat(store->refs[TIP_LOCAL], "/*", NULL);
    g_auto(GStrv) below = git_remote_branches(store->git, pattern, NULL);
    if (below && below[0]) {
        g_clear_error(error);
        branch_refuse(store, error, "it clashes with %s on the remote", below[0]);
    }
}

bool history_push(HistoryStore *store, GError **error)
{
    if (!git_remote(store->git))
        return error_set(error, "cannot push the '%s' branch: this repository has no remote",
                         store->branch);
    g_autoptr(GitLock) lock = git_lock(store->git, error);
    if (!lock || !branch_prepare_to_write(store, error))
        return false;
    if (!store->tips[TIP_LOCAL])
        return true;
    /* Reading it refuses a branch of the project's code. */
    g_autoptr(GPtrArray) files = branch_files(store, TIP_LOCAL, error);
    if (!files)
        return false;
    if (push_with_retries(store, error))
        return true;
    if (store->remote_lacks_branch)
        explain_clash(store, error);
    return error_prefix(error, "cannot push the '%s' branch: ", store->branch);
}
