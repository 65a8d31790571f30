/* A verdict: all that a report shows, worked out beforehand. See benchmark.h on who owns strings.
 */
#pragma once

#include "model/run.h"

/* One pass's share in a change of time. */
typedef struct {
    const char *name;
    double change_ms;
} PassChange;

/* The comparison of one metric of one benchmark. A number that is not known is NaN. */
typedef struct {
    const char *name, *metric, *unit;
    Direction direction;
    Status status;
    Evidence evidence;
    bool gated; /* false for `gate = false` and for informative metrics: it cannot fail a commit */
    bool undirected; /* as its metric is */
    unsigned line;   /* of its entry in the manifest, or 0 */
    double baseline, candidate;
    double change;    /* candidate / baseline - 1, whichever direction is better */
    double low, high; /* the confidence interval of `change` */
    double p_value;
    double detectable; /* the smallest change that the data could have shown */
    double threshold;
    char *note;     /* a plain-text phrase on why the status is what it is, or NULL */
    GArray *passes; /* of PassChange: those that account for the change, largest first */
    GArray *trend;  /* of double: recent values, oldest first, ending with the candidate's */
} Result;

typedef enum {
    FINDING_REGRESSION, /* a commit failed for it */
    FINDING_STEP,       /* missed when it landed; later runs show it */
    FINDING_DRIFT,      /* creep that no single commit explains */
} FindingKind;

extern const char *const finding_kind_names[];

/* A slowdown that is still open: neither fixed nor accepted. */
typedef struct {
    const char *name, *metric;
    FindingKind kind;
    double change;
    char *from, *to; /* it came in after commit `from`, up to and including `to`; or NULL */
} Finding;

typedef enum { OUTCOME_PASS, OUTCOME_INCONCLUSIVE, OUTCOME_FAIL, OUTCOME_ERROR } Outcome;

extern const char *const outcome_names[];

typedef struct {
    char *commit;        /* the candidate, or NULL */
    char *base;          /* the commit it was paired with, or else the last with a run; or NULL */
    char *testbed;       /* or NULL */
    char *manifest;      /* its path from the repository's root, or NULL */
    char *error;         /* why the gate could not run at all, or NULL */
    GPtrArray *results;  /* of Result */
    GPtrArray *open;     /* of Finding */
    GPtrArray *failures; /* of Failure */
    GPtrArray *notes;    /* of char *: plain-text sentences about the verdict as a whole */
} Verdict;

Verdict *verdict_new(void);
void verdict_free(Verdict *verdict);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Verdict, verdict_free)

void verdict_note(Verdict *verdict, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Adds copies of the run's failures. */
void verdict_add_failures(Verdict *verdict, const Run *run);

/* An error if anything could not be measured, or nothing was; else a failure if a gated result
 * regressed; else inconclusive if one is. */
Outcome verdict_outcome(const Verdict *verdict);

/* The gated results with this status. */
size_t verdict_count(const Verdict *verdict, Status status);

/* Makes a change of an undirected metric `inconclusive`, with a note that asks for the direction.
 */
void verdict_ask_directions(Verdict *verdict);

/* Puts the results, and the open findings, worst first. */
void verdict_sort(Verdict *verdict);

/* Writes each result's status and evidence into the metric of `run` that it is about. */
void verdict_mark_run(const Verdict *verdict, Run *run);

/* A result about this metric, with its labels and threshold, and no status or numbers yet. */
Result *result_new(const Benchmark *benchmark, const Metric *metric);
void result_free(Result *result);

/* Whether its change, significant or not, is for the worse by the threshold or more. */
bool result_reaches_threshold(const Result *result);

/* Replaces its note. */
void result_note(Result *result, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Allocate with g_new0(). */
void finding_free(Finding *finding);
