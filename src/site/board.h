/* A board: everything that the dashboard shows of one testbed, gathered from the history and from
 * the judge, so that the views have only to lay it out. */
#pragma once

#include "judge/timeline.h"
#include "model/history.h"
#include "model/verdict.h"

/* One benchmark. */
typedef struct {
    const char *name;
    guint index;              /* in `Board.entries` */
    const Benchmark **runs;   /* its measurement in each of the board's runs; NULL where absent */
    const Failure **failures; /* likewise, why it could not be measured */
    GPtrArray *tracks;        /* of Track */
} Entry;

/* One metric of one benchmark. */
typedef struct {
    const Timeline *timeline; /* its arrays start `Board.skipped` runs before the board's */
    const Result *result;     /* in the newest run's verdict, or NULL */
    const Finding *open;      /* its largest open slowdown, or NULL */
    const Failure *failure;   /* why the newest run could not measure it, or NULL */
    const Entry *entry;
} Track;

typedef struct {
    const char *testbed;
    History *shown; /* the newest HISTORY_KEPT_RUNS runs */
    size_t run_count;
    size_t skipped;          /* older runs, which are judged but not shown */
    Verdict *verdict;        /* of the newest run, with what is open now; NULL without runs */
    GPtrArray *timelines;    /* of Timeline */
    GPtrArray *entries;      /* of Entry, in order of first appearance */
    GHashTable *entry_of;    /* from interned name to Entry */
    GPtrArray **acceptances; /* for each run, of Acceptance: those that took effect there */
} Board;

/* Returns a view of the runs that a board shows: the newest of one testbed. */
History *board_shown_history(const History *whole, const char *testbed);

/* The board borrows the runs of `whole`. */
Board *board_new(const History *whole, const char *testbed);
void board_free(Board *board);

const Run *board_run(const Board *board, size_t run);

/* A track's value in each of the board's runs; NaN where it has none. */
const double *board_values(const Board *board, const Track *track);

/* The newest run in which a track has a value. */
size_t board_last_measured(const Board *board, const Track *track);

/* The acceptance that took effect for this benchmark in this run, or NULL. */
const Acceptance *board_acceptance(const Board *board, size_t run, const char *benchmark);

/* Returns what a run is called: its commit in short, starred if the work tree differed from it, or
 * "run 7". The caller frees it. */
char *board_run_label(const Board *board, size_t run);

/* Returns "2027-01-02 15:04 UTC", or "" where the run does not say. The caller frees it. */
char *board_run_date(const Board *board, size_t run);

/* Why two measurements of one benchmark cannot be compared, in a phrase; NULL if they can. */
const char *board_restart_cause(const Benchmark *earlier, const Benchmark *later);
