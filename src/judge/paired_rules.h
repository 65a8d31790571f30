/* Weighing a paired result against what history said of the same metric. */
#pragma once

#include "model/history.h"
#include "model/verdict.h"

typedef struct {
    Verdict *verdict;
    GPtrArray *open;        /* of Finding: those that the base carries */
    GPtrArray *acceptances; /* those made with `accept` for the candidate's own commit */
    GHashTable *previous;   /* run_index() of the newest run before the candidate, or NULL */
    GHashTable *current;    /* and of the candidate */
    bool base_has_run;
} PairedRules;

/* `verdict` is the one that judge_run() gave for `history` and `candidate`. All are borrowed. */
PairedRules *paired_rules_new(Verdict *verdict, const History *history, const Run *candidate,
                              const char *base);
void paired_rules_free(PairedRules *rules);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PairedRules, paired_rules_free)

/* Updates the verdict's result for the same benchmark and metric:
 * - A paired regression fails the commit.
 * - Only an interval below the threshold clears it, and only with `ran_own_build`.
 * - Matching a base that has an open regression is `inherited`, and leaves that open.
 * Otherwise history stands, with a note on why. */
void paired_rules_apply(const PairedRules *rules, const Result *paired, bool ran_own_build);
