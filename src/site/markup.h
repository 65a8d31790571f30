/* Writing HTML and SVG so that users' text stays text. */
#pragma once

#include <glib.h>

/* As g_string_append_printf(), with every argument escaped for text or a quoted attribute. */
void markup_printf(GString *out, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Returns `text` on one line of at most `limit_bytes`, without the characters that XML forbids
 * even when escaped. All users' text passes through here on its way into an SVG file. The caller
 * frees it. */
char *markup_label(const char *text, size_t limit_bytes);

/* Appends a number to six figures, in a form that JSON and SVG both read; "null" if it is not
 * finite. A dashboard holds millions of numbers, and printf would take most of its time. */
void markup_number(GString *out, double number);

/* Appends a command of an SVG path, such as "L12 34.5", to a tenth of a pixel. */
void markup_path(GString *out, char command, double x, double y);
