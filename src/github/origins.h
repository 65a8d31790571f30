/* The commits that a squash or a merge queue folded away. */
#pragma once

#include "github/context.h"

typedef struct {
    char *id, *author, *message; /* the first two may be NULL */
} GithubCommit;

/* On trunk, returns the commits of the pull requests that merged `ids` (NULL-terminated, newest
 * first; NULL means the context's commit alone). In a merge queue, returns those of the queued
 * pull request, and anywhere else none. The caller frees the array, of GithubCommit. `git` may be
 * NULL. Whatever goes wrong is only added to `warnings`, as a string that the array must free. */
GPtrArray *github_original_commits(const GithubContext *context, const Git *git,
                                   const char *const *ids, GPtrArray *warnings);
