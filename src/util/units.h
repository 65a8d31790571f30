/* Numbers as people read and type them. Times are kept in "ms" and sizes in "bytes". */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define UNIT_MS "ms"
#define UNIT_BYTES "bytes"

/* Returns `value` to three figures in a fitting multiple of `unit`: "1.25 s", "48.2 MiB",
 * "3.38 G ops/s". NaN reads "-". The caller frees it. */
char *units_format(double value, const char *unit);

/* Returns the name of the multiple that units_format() picks for `value`, such as "MiB", and sets
 * `size` to one of it in `unit`. The caller frees the name. */
char *units_multiple(double value, const char *unit, double *size);

/* Returns a fraction as a signed percentage, "+5.2%"; NaN reads "-". The caller frees it. */
char *units_format_change(double fraction);

/* Reads "2%" or "2.5 %" as a fraction. A bare number is refused: it could mean either. */
bool units_parse_percent(const char *text, double *fraction, GError **error);

/* Reads "90" (seconds), "250ms", "30s", "5m" or "1h" as seconds above zero. */
bool units_parse_duration(const char *text, double *seconds, GError **error);
