/* Judging against history: runs in, verdict out. No files, no clock, no git. */
#pragma once

#include "model/history.h"
#include "model/verdict.h"

/* Judges `candidate` against `history`, which the caller has narrowed to one testbed and to runs
 * on the candidate's commit and its ancestors, oldest first. Fills in the results and the open
 * findings, sorted. A regression that `candidate->acceptances` covers is STATUS_ACCEPTED. */
Verdict *judge_run(const History *history, const Run *candidate);

/* Returns the slowdowns that are open after the newest run of one testbed's `history`, as Findings
 * that the array owns. */
GPtrArray *judge_open_findings(const History *history);

/* Returns the set of runs (borrowed Run pointers) of one testbed's `history` that an open
 * regression rests on, and that retention must therefore keep. The caller frees the set. */
GHashTable *judge_runs_in_use(const History *history);
