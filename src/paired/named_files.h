/* The files that a command names, as a second witness of whether it writes any.
 *
 * The kernel's count of written blocks misses tmpfs and pages that are dirty already, and it
 * counts the access time of a file that is read for the first time. */
#pragma once

/* What separates a file name from the rest of a shell command. */
#define COMMAND_WORD_BREAKS " \t\r\n;&|()<>`=\"'"

/* Reads a byte of each file that `command` names from `root`, and returns text that differs once
 * any of them is created, changed or removed. The caller frees it. */
char *named_files_visit(const char *command, const char *root);
