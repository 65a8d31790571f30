/* A history in memory: what the perf branch or a history.json holds. */
#pragma once

#include "model/run.h"

/* The runs per testbed that the perf branch's tip keeps, and the dashboard shows. */
enum { HISTORY_KEPT_RUNS = 100 };

typedef struct {
    GPtrArray *runs;        /* of Run, oldest first */
    GPtrArray *acceptances; /* of Acceptance, made with `accept`; oldest first */
} History;

/* An empty history that owns what is added to it. */
History *history_new(void);

/* An empty history that borrows what is added to it, and starts with the acceptances of `whole`
 * that hold for `testbed`. */
History *history_view_new(const History *whole, const char *testbed);

/* A view of the runs of one testbed. */
History *history_of_testbed(const History *whole, const char *testbed);

void history_free(History *history);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(History, history_free)

/* Returns the interned names of its testbeds, sorted; the caller frees the array. */
GPtrArray *history_testbeds(const History *history);
