/* How commits are related. In a shallow clone each function fetches the history that it needs,
 * up to some hundreds of commits. */
#pragma once

#include "git/git.h"

typedef enum {
    GIT_ANCESTOR,     /* or the commit itself */
    GIT_NOT_ANCESTOR, /* a commit of this repository that is later, or on another branch */
    GIT_ABSENT,       /* no ancestor, and not here at all: never fetched, or another project's */
    GIT_UNKNOWN,      /* not among the ancestors that a shallow clone could reach */
} GitRelation;

typedef struct {
    GitRelation relation;
    unsigned distance; /* of an ancestor: 0 for the commit itself, and more than any descendant's */
} GitKinship;

/* Tells how each of `count` ids is related to `commit`, in an array that the caller frees. Ids
 * may repeat, be abbreviated, or be NULL (GIT_UNKNOWN). List the oldest first: deepening stops
 * once that one is found. An unreachable remote is no error; it leaves ids GIT_UNKNOWN. */
GitKinship *git_kinship(const Git *git, const char *commit, const char *const *ids, size_t count,
                        GError **error);

/* The best common ancestor of two revisions. Having none is an error. */
char *git_merge_base(const Git *git, const char *one, const char *other, GError **error);

/* The GitCommits in base..head, oldest first, in an array that owns them. An end that is given as
 * a full id is fetched if it is not here. */
GPtrArray *git_commits_between(const Git *git, const char *base, const char *head, GError **error);

/* As git_commits_between(), along first parents only, so that `head` is last. It is an error
 * if `base` is not an ancestor of `head`. */
GPtrArray *git_first_parents(const Git *git, const char *base, const char *head, GError **error);
