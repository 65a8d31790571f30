/* The environment of builds and benchmarks. */
#pragma once

#include "manifest/placeholders.h"

/* Returns ours, without GitHub's tokens and git's repository variables, with $PWD and $TMPDIR
 * set, and then the manifest's `env` (which may be NULL). The caller frees it. */
char **environment_for_command(const char *directory, const char *const *env,
                               const Placeholders *values);

/* Returns `text` with "$NAME" in place of the value of each variable in `env`, and of GitHub's
 * tokens, so that it can be stored or posted. The caller frees it. NULL gives NULL. */
char *environment_redact(const char *text, const char *const *env);
