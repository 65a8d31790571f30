/* A history, indexed by benchmark. */
#pragma once

#include "model/history.h"

/* An acceptance, placed at the run whose level it accepts. */
typedef struct {
    const Acceptance *acceptance;
    size_t run;
} Pardon;

typedef struct {
    const Run *const *runs;
    size_t run_count;
    GPtrArray *names; /* of every benchmark, in order of first appearance */
    GHashTable *rows; /* private; see ledger_row() */
    GArray *pardons;  /* of Pardon: those made with `accept` */
    bool *is_rerun;   /* for each run: it measured the same clean commit as the run before it */
} Ledger;

/* Borrows `history`. */
Ledger *ledger_new(const History *history);
void ledger_free(Ledger *ledger);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ledger, ledger_free)

/* The benchmark in each run, NULL where a run lacks it; or NULL if they all do. */
const Benchmark *const *ledger_row(const Ledger *ledger, const char *name);

/* Whether `accept` accepted the benchmark at one of the runs from `begin` up to `end`. */
bool ledger_is_pardoned(const Ledger *ledger, const char *benchmark, size_t begin, size_t end);

/* Whether two runs measured the very same code. */
bool ledger_same_code(const Run *run, const Run *other);

/* Whether a `Perf-Accept` line in the run's commits names the benchmark; returns that one. */
const Acceptance *ledger_author_accepts(const Run *run, const char *benchmark);
