/* Moments in time, written "2027-01-02T15:04:05Z". The caller frees what comes back. */
#pragma once

#include <glib.h>

char *timestamp_now(void);

/* NULL if `seconds` since 1970 is out of range. */
char *timestamp_from_unix(gint64 seconds);

/* Converts any ISO 8601 time, taken as UTC where it names no zone. NULL if `text` is not one. */
char *timestamp_normalise(const char *text);
