#include "git/git.h"

#include <string.h>

#include "git/process.h"
#include "util/error.h"

#define USUAL_REMOTE "origin"

static void note_setting(GitState *state, const char *key, const char *value)
{
    bool of_remote = g_str_has_prefix(key, "remote.");
    if (g_str_equal(key, "extensions.partialclone") ||
        (of_remote && g_str_has_suffix(key, ".promisor")))
        state->partial = true;
    const char *name = key + strlen("remote."), *last_dot = strrchr(key, '.');
    if (of_remote && last_dot > name && g_str_equal(last_dot, ".url")) {
        char *remote = g_strndup(name, last_dot - name);
        g_ptr_array_insert(state->remotes, g_str_equal(remote, USUAL_REMOTE) ? 0 : -1, remote);
    }
    g_hash_table_insert(state->config, g_strdup(key), g_strdup(value));
}

static bool read_config(Git *git, GError **error)
{
    g_auto(GStrv) settings =
        git_records(git, &(GitCall){ .arguments = ARGUMENTS("config", "-z", "--list") }, 0, error);
    for (char **setting = settings; settings && *setting; setting++) {
        g_auto(GStrv) pair = g_strsplit(*setting, "\n", 2);
        note_setting(git->state, pair[0], pair[1] ? pair[1] : "true");
    }
    return settings != NULL;
}

Git *git_open(const char *directory, GError **error)
{
    enum { ROOT, GIT_DIR, COMMON_DIR, PATH_COUNT };
    const GitCall find = {
        .arguments = ARGUMENTS("rev-parse", "--path-format=absolute", "--show-toplevel",
                               "--git-dir", "--git-common-dir"),
        .directory = directory,
    };
    g_auto(GStrv) paths = git_records(NULL, &find, '\n', error);
    if (!paths)
        return NULL;
    if (g_strv_length(paths) != PATH_COUNT) {
        error_set(error, "git 2.31 or later is needed, and a repository path without newlines");
        return NULL;
    }
    g_autoptr(Git) git = g_new0(Git, 1);
    git->root = g_strdup(paths[ROOT]);
    git->state = g_new(GitState, 1);
    *git->state = (GitState){
        .git_dir = g_strdup(paths[GIT_DIR]),
        .common_dir = g_strdup(paths[COMMON_DIR]),
        .config = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .remotes = g_ptr_array_new_with_free_func(g_free),
    };
    return read_config(git, error) ? g_steal_pointer(&git) : NULL;
}

void git_free(Git *git)
{
    if (!git)
        return;
    g_free(git->state->git_dir);
    g_free(git->state->common_dir);
    g_hash_table_unref(git->state->config);
    g_ptr_array_unref(git->state->remotes);
    g_free(git->state->trunk);
    g_strfreev(git->state->network_environment);
    g_free(git->state);
    g_free(git->root);
    g_free(git);
}

char *git_read_file(const Git *git, const char *commit, const char *path, GError **error)
{
    g_autofree char *name = g_strconcat(commit, ":", path, NULL);
    g_autoptr(SpawnResult) result =
        git_spawn(git, &(GitCall){ .arguments = ARGUMENTS("cat-file", "blob", name) }, error);
    if (!result || (result->exit_code != 0 && !git_explain(result, error)))
        return NULL;
    return g_strdup(result->output->str);
}

bool git_is_shallow(const Git *git)
{
    g_autofree char *path = g_build_filename(git->state->common_dir, "shallow", NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

bool git_is_dirty(const Git *git)
{
    const GitCall status = { .arguments =
                                 ARGUMENTS("status", "--porcelain", "--untracked-files=no",
                                           "--ignore-submodules=untracked", "--no-renames") };
    /* When in doubt, keep the run out of the shared history. */
    g_autofree char *changes = git_text(git, &status, NULL);
    return !changes || *changes;
}

char *git_current_branch(const Git *git)
{
    return git_ask(git, ARGUMENTS("branch", "--show-current"));
}

char *git_user(const Git *git)
{
    const char *name = g_getenv("GIT_AUTHOR_NAME"), *address = g_getenv("GIT_AUTHOR_EMAIL");
    name = name ? name : git_config(git, "user.name");
    address = address ? address : git_config(git, "user.email");
    if (!name || !*name)
        name = g_getenv("GITHUB_ACTOR");
    if (!name || !*name)
        name = g_get_user_name();
    return address && *address ? g_strdup_printf("%s <%s>", name, address) : g_strdup(name);
}

char *git_hook_path(const Git *git, const char *name, GError **error)
{
    const GitCall call = { .arguments = ARGUMENTS("rev-parse", "--path-format=absolute",
                                                  "--git-path", "hooks") };
    g_autofree char *folder = git_text(git, &call, error);
    return folder ? g_build_filename(folder, name, NULL) : NULL;
}
