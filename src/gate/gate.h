/* The gate's decision: a measured run and the recorded history in, a verdict out. */
#pragma once

#include "gate/revisions.h"
#include "github/context.h"
#include "model/history.h"

typedef struct {
    const Git *git; /* or NULL */
    const GithubContext *github;
    const History *history;
    const RevisionSetup *pairing; /* how to confirm against the base; NULL not to */
    GPtrArray *warnings;          /* gets strings, which it must free */
} Gate;

/* Picks the baseline, reads `Perf-Accept` lines into `candidate`, judges it, confirms what is in
 * doubt, and marks the candidate's metrics with their statuses, ready to be recorded. */
Verdict *gate_decide(const Gate *gate, Run *candidate, GError **error);
