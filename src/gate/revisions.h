/* Comparing two revisions: each is built in a scratch work tree, and the two are measured in
 * pairs on the candidate's manifest and inputs. The user's checkout is only read. */
#pragma once

#include "git/git.h"
#include "model/verdict.h"
#include "paired/options.h"

typedef struct {
    const Git *git;
    const char *manifest;  /* its path in the user's checkout; the candidate's version is read */
    const char *cache_dir; /* NULL: the default */
    char **filters;        /* as in a Selection */
    PairedOptions options;
} RevisionSetup;

/* `baseline` and `candidate` name commits; a NULL `candidate` is a snapshot of the work tree.
 * A benchmark that fails on the candidate comes back among the verdict's failures, and one that
 * fails on the baseline alone is `new`. A regression that a `Perf-Accept` line between the two
 * covers is `accepted`. Returns NULL if a side cannot be checked out or built. */
Verdict *gate_compare_revisions(const RevisionSetup *setup, const char *baseline,
                                const char *candidate, GError **error);

/* Makes a regression `accepted` if one of these Acceptances covers it. */
void gate_apply_acceptances(Result *result, const GPtrArray *acceptances);
