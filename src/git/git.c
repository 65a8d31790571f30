#include "git/git.h"

#include "util/error.h"
#include "util/spawn.h"

static char *first_line(const char *const *argv, GError **error)
{
    g_autoptr(SpawnResult) result = spawn_run(&(SpawnRequest){ .argv = argv }, error);
    if (!result)
        return NULL;
    if (result->exit_code != 0) {
        error_set(error, "git: %s", g_strchomp(result->messages->str));
        return NULL;
    }
    return g_strdup(g_strchomp(result->output->str));
}

Git *git_open(const char *directory, GError **error)
{
    const char *argv[] = { "git", "-C", directory ? directory : ".", "rev-parse", "--show-toplevel",
                           NULL };
    char *root = first_line(argv, error);
    if (!root)
        return NULL;
    Git *git = g_new0(Git, 1);
    git->root = root;
    return git;
}

void git_free(Git *git)
{
    if (!git)
        return;
    g_free(git->root);
    g_free(git);
}

char *git_resolve(const Git *git, const char *revision, GError **error)
{
    g_autofree char *commit = g_strconcat(revision, "^{commit}", NULL);
    const char *argv[] = { "git",  "-C", git->root, "rev-parse", "--verify", "--end-of-options",
                           commit, NULL };
    return first_line(argv, error);
}
