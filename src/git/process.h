/* Starting git. For the files of this module only. */
#pragma once

#include "git/git.h"
#include "util/spawn.h"

/* What is known about a repository. A Git is const to its users, yet learns as it goes. */
typedef struct GitState {
    char *git_dir, *common_dir; /* they differ in a linked work tree */
    GHashTable *config;         /* from key to last value */
    GPtrArray *remotes;         /* their names, the chosen one first */
    bool partial;               /* a partial clone, in which any command may have to fetch */
    char *trunk;                /* NULL until it is needed, like the next */
    char **network_environment;
    int lock_fd;
    unsigned lock_depth;
} GitState;

/* The author of the commits that benchgate makes. */
#define GIT_OWN_IDENTITY "benchgate <benchgate@localhost>"

#define ARGUMENTS(...) ((const char *const[]){ __VA_ARGS__, NULL })

typedef struct {
    const char *const *arguments; /* after "git" */
    const char *const *variables; /* name, value, name, value... for its environment */
    const char *directory;        /* with a NULL Git: where git looks for a repository */
    const char *work_tree;        /* instead of the repository's own */
    bool network;                 /* it talks to a remote */
    const char *input;
    size_t input_length; /* 0: up to the NUL */
    bool (*consume)(GString *output, void *data, GError **error);
    void *data;
} GitCall;

/* Runs git in its repository. The exit code is the caller's to judge. */
SpawnResult *git_spawn(const Git *git, const GitCall *call, GError **error);

/* Fills `error` with what a failed git said, less any credentials. Returns false. */
bool git_explain(const SpawnResult *result, GError **error);

/* These treat a non-zero exit code as an error. git_text() drops the last newline, and
 * git_records() splits at `separator`. */
bool git_run(const Git *git, const GitCall *call, GError **error);
char *git_text(const Git *git, const GitCall *call, GError **error);
char **git_records(const Git *git, const GitCall *call, char separator, GError **error);

/* What git prints, or NULL if it fails or prints nothing. */
char *git_ask(const Git *git, const char *const *arguments);

/* A setting, borrowed, or NULL. Section and name are in lower case. */
const char *git_config(const Git *git, const char *key);
