/* Links from the dashboard to commits on the repository's website. */
#pragma once

#include <glib.h>

/* Returns `url` ready to have paths added: without credentials, ".git" or a final slash. Fails
 * unless it is an http or https address. The caller frees it. */
char *links_repository_url(const char *url, GError **error);

/* Returns the start of a commit's id; the caller frees it. */
char *links_short_commit(const char *commit);

/* Append a commit, and the commits after `from` up to `to`, as HTML. They are links where there is
 * a `repository_url`. `from` may be NULL. */
void links_append_commit(GString *out, const char *repository_url, const char *commit);
void links_append_range(GString *out, const char *repository_url, const char *from, const char *to);
