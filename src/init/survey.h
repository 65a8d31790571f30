/* Looking around a repository. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Whether a file under `folder` has a name that matches `glob` and text that matches the regular
 * expression `pattern` (NULL: any). It looks `depth` folders down, but not into hidden or
 * vendored ones. */
bool survey_finds(const char *folder, unsigned depth, const char *glob, const char *pattern);
