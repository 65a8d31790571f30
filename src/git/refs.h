/* Refs, by their full names, and the lock under which benchgate changes a repository. */
#pragma once

#include "git/git.h"

typedef struct GitState GitLock;

/* Waits until no other benchgate is changing this repository; it may be taken again by its holder.
 * A holder that was killed blocks nobody. */
GitLock *git_lock(const Git *git, GError **error);
void git_unlock(GitLock *lock);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GitLock, git_unlock)

/* Removes what a git that was killed while it moved `ref` left in the way. */
void git_release_ref(const Git *git, const char *ref);

/* Returns a table from name to id of the refs that are, or lie below, one of `names`. */
GHashTable *git_read_refs(const Git *git, const char *const *names, GError **error);

/* Points `ref` at `commit`, provided that it is still at `expected` (NULL: does not exist). */
bool git_move_ref(const Git *git, const char *ref, const char *commit, const char *expected,
                  GError **error);

/* The path of the work tree in which the branch `ref` is checked out, or NULL. */
char *git_where_checked_out(const Git *git, const char *ref);

/* Whether git allows a ref of this name. */
bool git_is_ref_name(const char *ref);
