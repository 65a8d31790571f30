/* Terminal output, a line and a word at a time. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Removes colour codes and other terminal escapes, in place. */
void lines_strip_escapes(char *text);

/* Whether `text` has more lines than `limit`. */
bool lines_exceed(const char *text, size_t limit);

/* A cursor that copies nothing: it ends the current line with a NUL, and mends that as it moves
 * on. Start it as `{ .text = text }`. */
typedef struct {
    char *text;
    unsigned number; /* of the current line, from 1 */
    char *end;
    char replaced;
} Lines;

/* Returns the next line that is not blank, without the space around it; NULL after the last. A
 * carriage return ends a line too, as progress displays use it. The line holds until the next
 * call. */
const char *lines_next(Lines *lines);

/* Goes back to the start, and leaves the text as it was. */
void lines_rewind(Lines *lines);

/* Whether the current line had a tab among the space at its end. */
bool lines_ended_in_tab(const Lines *lines);

/* Returns what follows `prefix` and any space after it, or NULL if `text` starts otherwise or is
 * NULL itself. */
const char *lines_after(const char *text, const char *prefix);

/* Reads digits with an optional fraction, and commas between thousands: "1,234.5". Returns what
 * follows as lines_after() does, and NULL for anything else, such as a decimal comma. */
const char *lines_after_number(const char *text, double *number);

/* Puts into `word` what comes before the next space or ']'. Returns as lines_after() does, and
 * NULL if there is no word. */
const char *lines_after_word(const char *text, GString *word);
