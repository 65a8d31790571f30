/* The options of a paired comparison, which compare, check, bisect and the hook all take. */
#pragma once

#include "cmd/cmd.h"
#include "gate/revisions.h"
#include "report/progress.h"

/* Both are filled in from `cmd_options`, and borrow their arguments. */
PairedOptions cmd_paired_options(Progress *progress);
RevisionSetup cmd_revision_setup(const Git *git, const char *manifest_path, Progress *progress);
