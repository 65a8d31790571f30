/* Small things done to text. Every returned string is the caller's to free. */
#pragma once

#include <glib.h>

/* Returns valid UTF-8 in which every control character but the newline has become a space. */
char *text_printable(const char *text);

/* As text_printable(), with spaces for newlines too. */
char *text_one_line(const char *text);

/* Returns `text`, or its start and an ellipsis, in at most `limit_bytes` (3 or more). */
char *text_shorten(const char *text, size_t limit_bytes);

/* Returns a commit id cut to the length that people read. Any other revision stays whole. */
char *text_short_commit(const char *commit);

/* The columns that valid UTF-8 takes on a terminal. */
size_t text_width(const char *text);

/* The line, counted from 1, on which `position` stands in `text`. */
unsigned text_line_number(const char *text, const char *position);

/* Returns the one of the NULL-terminated `choices` that `word` is probably a misspelling of,
 * borrowed, or NULL when none is close. */
const char *text_closest(const char *word, const char *const *choices);

/* "" for one thing and "s" for any other number. */
const char *text_plural(size_t count);
