/* Reading and writing objects, with no work tree and no index. */
#pragma once

#include "git/git.h"

typedef struct {
    char *path; /* from the top of the tree */
    char *id;   /* of its content; in a change, NULL removes the file */
} GitFile;

/* An empty array that owns its GitFiles, and a way to add one. */
GPtrArray *git_files_new(void);
void git_files_add(GPtrArray *files, const char *path, const char *id);

#define GIT_MODE_FILE "100"
#define GIT_MODE_SUBMODULE "160"

/* The GitFiles, at any depth of a commit's tree, whose mode starts with `mode`. */
GPtrArray *git_list_entries(const Git *git, const char *commit, const char *mode, GError **error);

/* The files that were added or changed, newest first, by `commit` and its ancestors other than
 * those of the `excluded` commits, a NULL-terminated list. */
GPtrArray *git_list_written(const Git *git, const char *commit, const char *const *excluded,
                            GError **error);

typedef struct {
    const char *id;   /* NULL if the name finds nothing */
    const char *text; /* NULL too if it is larger than the limit */
    size_t length;
} GitObject;

typedef void (*GitObjectFunc)(size_t index, const GitObject *object, void *data);

/* Passes the object of each of `names` to `visit`, holding one in memory at a time. */
bool git_read_objects(const Git *git, const GPtrArray *names, size_t limit_bytes,
                      GitObjectFunc visit, void *data, GError **error);

/* As git_read_commit() for each of `revisions`, in an array that owns the GitCommits. */
GPtrArray *git_read_commits(const Git *git, const GPtrArray *revisions, GError **error);

/* Stores each of `texts` as a blob, and returns their ids, NULL-terminated. */
char **git_write_blobs(const Git *git, const GPtrArray *texts, GError **error);

/* Makes a commit of `parent` (NULL: nothing) with `changes`, GitFiles, and returns its id. No ref
 * moves, and the machine needs no identity. */
char *git_write_commit(const Git *git, const char *parent, const GPtrArray *changes,
                       const char *message, GError **error);
