/* The repository's remote: `origin`, or else the first one. Nothing here prompts where nobody
 * could answer, and no message holds a credential. A full clone is never made shallow. */
#pragma once

#include "git/git.h"

/* The remote's name, borrowed; NULL if the repository has none. */
const char *git_remote(const Git *git);

/* Makes `name` the remote from now on, if the repository has one of that name. */
void git_prefer_remote(Git *git, const char *name);

/* "https://github.com/owner/name", without credentials; NULL if the remote is not on the web. */
char *git_web_url(const Git *git);

/* The short name of trunk: the remote's default branch, which is asked for if the clone does not
 * know it, or else the likeliest branch, such as `main`. Borrowed, and never NULL. */
const char *git_trunk(const Git *git);

/* The tip of trunk as last fetched (a clone that lacks it fetches it), or else the local one. */
char *git_trunk_commit(const Git *git, GError **error);

/* Makes sure that the commit with this full id is here, fetching it if need be. */
bool git_fetch_commit(const Git *git, const char *commit, GError **error);
