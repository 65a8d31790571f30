/* The one error domain. Every error ends in exit status 2, so the message is all that matters. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Fills `error` and returns false, so that a function can `return error_set(...)`. */
bool error_set(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* As error_set(), followed by ": " and the text of errno. */
bool error_set_errno(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Puts what this layer knows in front of the message already in `error`. Returns false. */
bool error_prefix(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
