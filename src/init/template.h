/* Filling in the files under templates/. */
#pragma once

#include <glib.h>

/* Replaces each "@NAME@" in `text`, given as NULL-terminated pairs of NAME and value. One that has
 * a line to itself takes that line away if its value is empty. The caller frees the result. */
char *template_fill(const char *text, const char *const *pairs);
