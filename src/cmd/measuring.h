/* Measuring the corpus as the command line asks, for `run` and `check`. */
#pragma once

#include "cmd/cmd.h"
#include "manifest/selection.h"

/* Builds and measures in the checkout of `git` (NULL: in the current directory), showing progress,
 * and stamps the run. `shard` is "I/N", or NULL for all. */
Run *cmd_measure(const Manifest *manifest, const Git *git, const char *shard, bool build,
                 GError **error);

/* Writes the run to the file of --benchmark-json, if that was given. */
bool cmd_write_run(const Run *run, GError **error);
