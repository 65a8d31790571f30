/* Whole files, in and out. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Returns the UTF-8 text of `path` ("-" is standard input) without any byte order mark; the
 * caller frees it. Fails, naming the file, on other encodings and past `limit_bytes`. */
char *file_read_text(const char *path, size_t limit_bytes, GError **error);

/* The name of `path` for messages: "-" reads "standard input". */
const char *file_display_name(const char *path);

/* Replaces `path` with `text` in one step, creating its folder, so a failure leaves the old file
 * or none. A device, a pipe and "-" (standard output) are written in place. */
bool file_write_text(const char *path, const char *text, GError **error);

/* Removes `path` and all below it, read-only folders included, without following links. */
void file_remove_tree(const char *path);
