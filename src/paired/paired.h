/* Paired comparison: both sides measured on one machine, in balanced random order, until the
 * answer is known or the budget is spent. */
#pragma once

#include "judge/paired.h"
#include "paired/options.h"

/* One side of a pairing. */
typedef struct {
    const Entry *entry;
    const char *root;         /* where its commands start */
    const char *input_folder; /* stands for the manifest's folder; NULL: that folder */
} Contender;

/* Its results are named after the candidate's entry. Where the two entries are one, a failure of
 * the baseline alone makes the benchmark `new`; otherwise any failure is the verdict's. */
typedef struct {
    Contender sides[SIDE_COUNT]; /* a baseline without a root is known not to run */
    bool optional;               /* measured after the others, with the budget that they leave */
} Pairing;

/* Compares each Pairing, with at most a 1% chance of any false alarm among them all. An error
 * means that the job could not be done at all, or was interrupted. */
Verdict *paired_compare(const GArray *pairings, const PairedOptions *options, GError **error);
