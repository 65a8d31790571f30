/* The one door to git: a repository, and what can be asked of it without the network.
 * Commits are full ids unless a function says otherwise; the caller frees what comes back. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *root;             /* of the work tree, absolute */
    struct GitState *state; /* private to this module */
} Git;

typedef struct {
    char *id;
    char **parents; /* first parent first; known even where a shallow clone lacks them */
    char *author;   /* "Name <address>" */
    char *subject;
    char *message; /* all of it, subject included */
} GitCommit;

/* Finds the repository around `directory` (NULL: the current one). Fails outside one. */
Git *git_open(const char *directory, GError **error);
void git_free(Git *git);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Git, git_free)

/* Returns the full id of the commit that `revision` names. */
char *git_resolve(const Git *git, const char *revision, GError **error);

/* Reads the commit that `revision`, such as "HEAD", names. */
GitCommit *git_read_commit(const Git *git, const char *revision, GError **error);
void git_commit_free(GitCommit *commit);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GitCommit, git_commit_free)

/* The text of the file at `path`, from the root, in `commit`. Lacking it is an error. */
char *git_read_file(const Git *git, const char *commit, const char *path, GError **error);

/* Whether the clone's history is cut off anywhere. A fetch can change the answer. */
bool git_is_shallow(const Git *git);

/* Whether tracked files differ from HEAD. Untracked files do not count. */
bool git_is_dirty(const Git *git);

/* The short name of the branch that is checked out, or NULL on a detached HEAD. */
char *git_current_branch(const Git *git);

/* "Name <address>" as git would sign a commit; failing that, GITHUB_ACTOR or the login name. */
char *git_user(const Git *git);

/* The absolute path of a hook such as "pre-push", after core.hooksPath. It need not exist. */
char *git_hook_path(const Git *git, const char *name, GError **error);

/* Takes `environment` and returns it without the variables that tie git to one repository, such
 * as the GIT_DIR that a hook inherits. Builds and benchmarks must not see those. */
char **git_clear_environment(char **environment);

/* Returns the set of those of the absolute `paths`, borrowed, that the repository around
 * `directory` ignores. It is empty outside a repository. */
GHashTable *git_ignored(const char *directory, const GPtrArray *paths);
