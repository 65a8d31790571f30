#include "git/transfer.h"

#include <string.h>

#include "git/process.h"
#include "git/refs.h"
#include "git/remote.h"

/* What to fetch comes on standard input. The empty refmap keeps other refs where they are. */
#define FETCH                                                                                      \
    "fetch", "--quiet", "--no-tags", "--no-prune", "--no-write-fetch-head",                        \
        "--no-recurse-submodules", "--no-auto-gc", "--no-write-commit-graph",                      \
        "--refmap=", "--stdin"

static SpawnResult *fetch(const Git *git, const char *refspecs, unsigned depth, GError **error)
{
    g_autoptr(GitLock) lock = git_lock(git, error);
    if (!lock)
        return NULL;
    g_autofree char *limit = git_is_shallow(git) ? g_strdup_printf("--depth=%u", depth) : NULL;
    const GitCall call = { .arguments = ARGUMENTS(FETCH, git_remote(git), limit),
                           .input = refspecs,
                           .network = true };
    return git_spawn(git, &call, error);
}

bool git_fetch_into(const Git *git, const char *ref, const char *copy, unsigned depth, bool *exists,
                    GError **error)
{
    git_release_ref(git, copy);
    g_autofree char *refspec = g_strdup_printf("+%s:%s\n", ref, copy);
    g_autoptr(SpawnResult) result = fetch(git, refspec, depth, error);
    if (!result)
        return false;
    *exists = !strstr(result->messages->str, "fatal: couldn't find remote ref");
    return result->exit_code == 0 || !*exists || git_explain(result, error);
}

bool git_fetch_commits(const Git *git, const char *const *commits, unsigned depth, GError **error)
{
    g_autofree char *lines = g_strjoinv("\n", (char **)commits);
    g_autoptr(SpawnResult) result = fetch(git, lines, depth, error);
    return result && (result->exit_code == 0 || git_explain(result, error));
}

bool git_fetch_blobs(const Git *git, const char *commit, bool and_ancestors, const GPtrArray *ids,
                     GError **error)
{
    if (!git->state->partial || !git_remote(git) || ids->len == 0)
        return true;
    const GitCall list = { .arguments =
                               ARGUMENTS("rev-list", "--objects", "--missing=print",
                                         and_ancestors ? "--do-walk" : "--no-walk", commit) };
    g_auto(GStrv) objects = git_records(git, &list, '\n', error);
    if (!objects)
        return false;
    g_autoptr(GHashTable) wanted = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < ids->len; i++)
        g_hash_table_add(wanted, ids->pdata[i]);
    g_autoptr(GString) missing = g_string_new(NULL);
    for (char **object = objects; *object; object++)
        if (**object == '?' && g_hash_table_contains(wanted, *object + 1))
            g_string_append_printf(missing, "%s\n", *object + 1);

    const GitCall call = { .arguments = ARGUMENTS("-c", "fetch.negotiationAlgorithm=noop", FETCH,
                                                  "--filter=blob:none", git_remote(git)),
                           .input = missing->str,
                           .network = true };
    return missing->len == 0 || git_run(git, &call, error);
}

char **git_remote_branches(const Git *git, const char *pattern, GError **error)
{
    const GitCall call = { .arguments = ARGUMENTS("ls-remote", "--heads", git_remote(git), pattern),
                           .network = true };
    char **lines = git_records(git, &call, '\n', error);
    for (char **line = lines; lines && *line; line++) {
        const char *name = *line + strcspn(*line, "\t") + 1;
        memmove(*line, name, strlen(name) + 1);
    }
    return lines;
}

bool git_push(const Git *git, const char *commit, const char *ref, GError **error)
{
    g_autofree char *refspec = g_strconcat(commit, ":", ref, NULL);
    const GitCall call = {
        .arguments = ARGUMENTS("push", "--quiet", "--no-verify", "--no-follow-tags", "--no-signed",
                               "--recurse-submodules=no", git_remote(git), refspec),
        .network = true,
    };
    return git_run(git, &call, error);
}
