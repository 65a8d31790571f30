/* The pre-push hook: installing it, and reading what git tells it. */
#pragma once

#include "git/git.h"

/* Installs a pre-push hook that runs `benchgate hook`, where core.hooksPath says. A hook that is
 * there already is kept, and runs first. `manifest` is the manifest's path from the root, or NULL
 * for the default. Installing twice changes nothing. Returns a sentence or two for the user on
 * what was done; the caller frees it. */
char *hook_install(const Git *git, const char *manifest, GError **error);

typedef struct {
    char *branch; /* on the remote, without refs/heads/ */
    char *commit;
    char *replaced; /* where that branch is now, a commit that may not be here; NULL if it is new */
} HookPush;

/* Reads the hook's standard input. Returns the HookPushes that are worth comparing, in an array
 * that owns them: each commit once, without deletions, tags, notes or `history_branch`. */
GPtrArray *hook_parse_pushes(const char *input, const char *history_branch, GError **error);
