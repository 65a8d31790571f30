/* Copying commits out to scratch trees, and the work tree into a commit. The user's own work tree,
 * index and refs are only read. */
#pragma once

#include "git/git.h"

/* Returns a commit of the work tree's tracked and unignored files, its submodules' too: HEAD if
 * nothing differs from that, and the same id for the same files. No ref keeps it. */
char *git_snapshot(const Git *git, GError **error);

/* Makes the tracked files in the folder `root` those of `commit`, with submodules. Files that an
 * earlier call put there and that have not changed keep their times, and untracked ones stay.
 * The folder becomes a repository of its own, so that a build can run `git describe`. */
bool git_check_out(const Git *git, const char *commit, const char *root, GError **error);

/* The paths that differ between two commits, NULL-terminated. NULL if any was added or removed,
 * or if a commit is no longer here. */
char **git_edited_files(const Git *git, const char *before, const char *after);
