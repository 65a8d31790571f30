/* The one door to git. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *root; /* of the work tree, absolute */
} Git;

/* Finds the repository around `directory` (NULL: the current one). Fails outside one. */
Git *git_open(const char *directory, GError **error);
void git_free(Git *git);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Git, git_free)

/* Returns the full id of the commit that `revision` names; the caller frees it. */
char *git_resolve(const Git *git, const char *revision, GError **error);
