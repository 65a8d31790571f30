/* Fetching and pushing, for repositories that have a remote. Refs go by their full names. */
#pragma once

#include "git/git.h"

/* A depth that no history reaches. Git's own "infinite" would deepen every other branch too. */
enum { GIT_WHOLE_HISTORY = 1000000000 };

/* Fetches the remote's `ref` into the local ref `copy`, and nothing else. `depth` counts only in a
 * shallow clone. `exists` tells whether the remote has that ref; lacking it is no error. */
bool git_fetch_into(const Git *git, const char *ref, const char *copy, unsigned depth, bool *exists,
                    GError **error);

/* Fetches the NULL-terminated `commits`, in a shallow clone with `depth` commits of each. */
bool git_fetch_commits(const Git *git, const char *const *commits, unsigned depth, GError **error);

/* In a partial clone, fetches in one go those of `ids`, blobs of `commit` or with `and_ancestors`
 * of its history, that are missing. Git would get each with a request of its own. */
bool git_fetch_blobs(const Git *git, const char *commit, bool and_ancestors, const GPtrArray *ids,
                     GError **error);

/* The names of the remote's branches that match a pattern such as "refs/heads/fix-*". */
char **git_remote_branches(const Git *git, const char *pattern, GError **error);

/* Moves the remote's `ref` forward to `commit`, never by force and without the pre-push hook. */
bool git_push(const Git *git, const char *commit, const char *ref, GError **error);
