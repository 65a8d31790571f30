/* Which recorded runs a candidate is judged against, and which commit it is paired with. */
#pragma once

#include "git/git.h"
#include "model/history.h"

/* Whether runs imported without a testbed could serve this candidate, so that the history given to
 * gate_baseline() must hold every testbed. */
bool gate_may_use_imports(const Run *candidate);

/* Returns a view of `whole` for judge_run(): the runs of the candidate's testbed, on its commit
 * and that commit's ancestors, oldest first. Where `git` is NULL or cannot tell, ancestry is the
 * order of recording. Runs of a dirty tree serve only a candidate that is dirty too. */
History *gate_baseline(const History *whole, const Git *git, const Run *candidate, GError **error);

/* Returns the newest commit before the candidate that has a run in `baseline`, borrowed, or NULL.
 * A dirty candidate comes after its own commit. */
const char *gate_last_measured(const History *baseline, const Run *candidate);
