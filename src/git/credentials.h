/* How git authenticates, and keeping that out of sight. For the files of this module only. */
#pragma once

#include "git/git.h"

/* The environment for a git that talks to the remote, borrowed. It holds GITHUB_TOKEN, as a
 * header for GITHUB_SERVER_URL alone, where the checkout has no credentials of its own. */
char **credentials_environment(const Git *git);

/* A copy of that environment which also carries the remote's URL and the repository's settings
 * for reaching remotes, for use in a scratch tree, where they must not be written down. */
char **credentials_for_submodules(const Git *git);

/* The remote's URL as configured, borrowed, credentials and all; NULL without a remote. */
const char *credentials_remote_url(const Git *git);

/* Returns `text` without the token, and without the user and password of any URL. */
char *credentials_redact(const char *text);
