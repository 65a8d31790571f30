/* Checking the history's verdict by measuring the base and the candidate together. */
#pragma once

#include "gate/revisions.h"
#include "model/history.h"

typedef struct {
    RevisionSetup setup;
    const char *base;       /* a full commit id, already fetched; never the candidate's own */
    const History *history; /* as judge_run() got it */
    const Run *candidate;   /* measured just now in the user's checkout; never changed here */
} Confirmation;

/* Pairs the suspects of `verdict`, and then those whose history cannot show the threshold, and
 * updates their results, the open findings, `verdict->base` and the notes. Builds nothing when
 * nothing is in doubt. The caller has checked that the manifest has a `build`.
 *
 * Where the base cannot be used, the history's verdict stands and a note says why. So this fails
 * only when interrupted. */
bool gate_confirm(const Confirmation *confirmation, Verdict *verdict, GError **error);
