/* The `{input}` and its like in a manifest's commands. Other text in braces is left alone, and
 * so is the shell's `${input}`. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* A placeholder whose value is NULL stays as it is. */
typedef struct {
    const char *input, *output, *tmp, *scratch, *opt, *opt_number;
} Placeholders;

/* Whether `text`, which may be NULL, has `{name}`. */
bool placeholders_has(const char *text, const char *name);

/* Fails on what looks like a misspelt placeholder. */
bool placeholders_check(const char *command, GError **error);

/* Fills in a file name or a variable's value. The caller frees the result. */
char *placeholders_fill(const char *text, const Placeholders *values);

/* Fills in a command, quoting so that each value stays within one argument, whatever it holds and
 * whichever quotes surround it. The caller frees the result. */
char *placeholders_fill_command(const char *command, const Placeholders *values);
