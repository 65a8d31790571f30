/* `Perf-Accept: NAME reason` lines in commit messages. */
#pragma once

#include "git/git.h"
#include "model/run.h"

/* Adds the lines in one commit's `message` to `run->acceptances`. NAME is a benchmark of `run` or
 * a glob, in quotes if that helps. A line that can have no effect adds a sentence to `notes`. */
void perf_accept_read(Run *run, const char *commit, const char *author, const char *message,
                      GPtrArray *notes);

/* Reads every commit in base..head, or `head` alone if `base` is NULL or cannot be reached.
 * Returns the ids that it read, newest first and NULL-terminated; the caller frees them. */
char **perf_accept_read_range(Run *run, const Git *git, const char *base, const char *head,
                              GPtrArray *notes);
