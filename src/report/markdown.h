/* Users' text in GitHub's Markdown. Escapes do not stop a mention there; only code does.
 * Every returned string is the caller's to free. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* `text` on one line, shortened if very long, as a code span. */
char *markdown_code(const char *text);

/* `text` as it is if it holds only words and harmless punctuation, and else as a code span. */
char *markdown_text(const char *text);

/* The same inside a table: always as code if it is `literal`. */
char *markdown_cell(const char *text, bool literal);

/* Lines of `text` as a fenced block that ends in a newline. */
char *markdown_block(const char *text);

/* Room for what markdown_append_omission() writes. */
enum { MARKDOWN_OMISSION_BYTES = 64 };

/* Says that `count` more items did not fit, unless there are none or not even that fits. */
void markdown_append_omission(GString *out, size_t count, size_t limit_bytes);
