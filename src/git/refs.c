#include "git/refs.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "git/process.h"
#include "util/error.h"
#include "util/interrupt.h"

enum { POLL_US = 20 * 1000, ABANDONED_AFTER_US = 2 * G_USEC_PER_SEC };

/* Git locks a file by making NAME.lock, which outlives a git that is killed. A live one is done
 * with it in moments. */
static void remove_abandoned_lock(const GitState *state, const char *name)
{
    g_autofree char *path = g_strdup_printf("%s/%s.lock", state->common_dir, name);
    for (int waited_us = 0; g_file_test(path, G_FILE_TEST_EXISTS); waited_us += POLL_US) {
        if (waited_us >= ABANDONED_AFTER_US) {
            unlink(path);
            return;
        }
        g_usleep(POLL_US);
    }
}

static bool wait_for_lock(int fd, const char *path, GError **error)
{
    while (flock(fd, LOCK_EX) != 0) {
        if (errno != EINTR)
            return error_set_errno(error, "cannot lock %s", path);
        if (!interrupt_check(error))
            return false;
    }
    return true;
}

GitLock *git_lock(const Git *git, GError **error)
{
    GitState *state = git->state;
    if (state->lock_depth == 0) {
        g_autofree char *path = g_build_filename(state->common_dir, "benchgate-lock", NULL);
        int fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
        if (fd < 0) {
            error_set_errno(error, "cannot lock %s", path);
            return NULL;
        }
        if (!wait_for_lock(fd, path, error)) {
            close(fd);
            return NULL;
        }
        /* The file is empty unless its last holder was killed, perhaps in the middle of a fetch. */
        if (lseek(fd, 0, SEEK_END) > 0)
            remove_abandoned_lock(state, "shallow");
        G_GNUC_UNUSED int marked = ftruncate(fd, 1);
        state->lock_fd = fd;
    }
    state->lock_depth++;
    return state;
}

void git_unlock(GitLock *lock)
{
    if (!lock || --lock->lock_depth > 0)
        return;
    G_GNUC_UNUSED int cleared = ftruncate(lock->lock_fd, 0);
    close(lock->lock_fd);
}

void git_release_ref(const Git *git, const char *ref)
{
    remove_abandoned_lock(git->state, ref);
}

GHashTable *git_read_refs(const Git *git, const char *const *names, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "for-each-ref", "--format=%(refname) %(objectname)", NULL);
    g_strv_builder_addv(builder, (const char **)names);
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    g_auto(GStrv) lines =
        git_records(git, &(GitCall){ .arguments = (const char *const *)arguments }, '\n', error);
    if (!lines)
        return NULL;
    GHashTable *refs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (char **line = lines; *line; line++) {
        size_t length = strcspn(*line, " ");
        g_hash_table_insert(refs, g_strndup(*line, length), g_strdup(*line + length + 1));
    }
    return refs;
}

bool git_move_ref(const Git *git, const char *ref, const char *commit, const char *expected,
                  GError **error)
{
    git_release_ref(git, ref);
    const GitCall call = { .arguments = ARGUMENTS("update-ref", "-m", "benchgate", ref, commit,
                                                  expected ? expected : "") };
    return git_run(git, &call, error);
}

char *git_where_checked_out(const Git *git, const char *ref)
{
    g_auto(GStrv) lines = git_records(
        git, &(GitCall){ .arguments = ARGUMENTS("worktree", "list", "--porcelain") }, '\n', NULL);
    g_autofree char *wanted = g_strconcat("branch ", ref, NULL);
    const char *path = NULL;
    for (char **line = lines; lines && *line; line++) {
        if (g_str_has_prefix(*line, "worktree "))
            path = *line + strlen("worktree ");
        else if (g_str_equal(*line, wanted))
            return g_strdup(path);
    }
    return NULL;
}

bool git_is_ref_name(const char *ref)
{
    return git_run(NULL, &(GitCall){ .arguments = ARGUMENTS("check-ref-format", ref) }, NULL);
}
