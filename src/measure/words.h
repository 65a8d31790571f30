/* Telling a command that can start directly from one that needs a shell. */
#pragma once

/* Returns the command's words for the caller to free, or NULL if only a shell can make sense of
 * it. */
char **words_split(const char *command);
