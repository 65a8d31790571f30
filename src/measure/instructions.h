/* Counting instructions with Valgrind's cachegrind. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* How many times longer than usual a command may take under Valgrind. */
enum { INSTRUCTIONS_SLOWDOWN = 50 };

/* Fails, saying how to get it, if Valgrind is not installed. */
bool instructions_check_tool(GError **error);

/* Returns the words to put before a command, so that each of its processes leaves a count in
 * `folder`. The caller frees them. */
char **instructions_wrapper(const char *folder, GError **error);

/* Adds the counts in `folder` to `total`. Finding none is an error. */
bool instructions_add_up(const char *folder, double *total, GError **error);
