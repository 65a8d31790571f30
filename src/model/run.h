/* A run: one measurement of the corpus. See benchmark.h on who owns strings. */
#pragma once

#include "model/benchmark.h"

/* The testbed of results that name neither a testbed nor a host. */
#define DEFAULT_TESTBED "default"

/* A benchmark that could not be measured. */
typedef struct {
    char *name;
    char *cause;   /* one line: "exited with status 3" */
    char *command; /* or NULL */
    char *output;  /* the last of what it printed, or NULL */
    unsigned line; /* in the manifest; 0 without one */
} Failure;

/* Somebody's word that a slowdown is intended. */
typedef struct {
    char *benchmark; /* a name or a glob; NULL for all */
    char *testbed;   /* NULL for all */
    char *commit;    /* `accept`: that of the newest run, whose level is accepted.
                        `Perf-Accept`: the commit whose message says so. */
    char *reason, *author, *timestamp;
} Acceptance;

typedef struct {
    char *timestamp;             /* UTC, as util/timestamp.h writes it; or NULL */
    char *commit;                /* may be abbreviated in other tools' files; or NULL */
    char *subject;               /* the commit's, or NULL */
    bool dirty;                  /* the work tree differed from the commit */
    bool imported;               /* came from another tool's history */
    const char *testbed;         /* as stated, or NULL; see run_testbed() */
    const char *os, *arch, *cpu; /* NULL where unknown */
    unsigned shard, shard_count; /* "shard I of N", or zeros for a whole run */
    bool partial;                /* a filter left benchmarks out, which are not `missing` */
    GPtrArray *benchmarks;       /* of Benchmark, with distinct names */
    GPtrArray *failures;         /* of Failure */
    GPtrArray *acceptances;      /* of Acceptance: the `Perf-Accept` lines of its commits */
} Run;

Run *run_new(void);
void run_free(Run *run);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Run, run_free)

/* The stated testbed, else "OS-ARCH", else DEFAULT_TESTBED. Interned. */
const char *run_testbed(const Run *run);

/* Returns a table from interned name to Benchmark, borrowed from `run`; the caller frees it. */
GHashTable *run_index(const Run *run);

/* Whether two ids, either of which may be abbreviated, name one commit. False for NULL. */
bool run_same_commit(const char *commit, const char *other);

/* Whether the verdict stored with a recorded run failed its commit. */
bool run_failed(const Run *run);

/* Replaces the verdict on every metric. */
void run_set_statuses(Run *run, Status status);

Failure *failure_new(const char *name, const char *cause);
Failure *failure_copy(const Failure *failure);
void failure_free(Failure *failure);

/* Allocate with g_new0(). */
void acceptance_free(Acceptance *acceptance);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Acceptance, acceptance_free)

/* Whether it names this benchmark: exactly, by glob, or without its "@O2" level. */
bool acceptance_covers(const Acceptance *acceptance, const char *benchmark);
