/* Finding the commit that slowed a benchmark, by paired comparisons: along first parents, and
 * then into the branch of a guilty merge. */
#pragma once

#include "gate/revisions.h"

/* Compares `good` with `bad`, on the manifest and inputs of `bad`, and returns that verdict. For
 * each benchmark that regressed it has an open finding whose `to` is the guilty commit, and a note
 * that names it. `from` is set where the blame is on a range: commits in it could not be measured,
 * or the slowdown came gradually. */
Verdict *gate_bisect(const RevisionSetup *setup, const char *good, const char *bad, GError **error);
