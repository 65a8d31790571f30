/* The whole suite's time over a board's runs.
 *
 * A plain sum would jump whenever a benchmark came or went. So this one is over the benchmarks
 * that are in the suite now, and a run that lacks one of them counts its nearest measurement. */
#pragma once

#include "site/board.h"

typedef struct {
    double ms;        /* NaN if the run has none of the benchmarks */
    size_t filled_in; /* benchmarks taken from another run */
    bool restarts; /* a workload or harness changed, so it does not compare with the run before */
} TotalPoint;

typedef struct {
    TotalPoint *points; /* for each run */
    GPtrArray *layers;  /* of Layer: the same sum, pass by pass */
    size_t counted;     /* benchmarks in the sum */
    char *caption;      /* says what is in the sum, and what was filled in or left out */
    char *pass_caption; /* the same for the layers */
} Total;

Total *total_new(const Board *board);
void total_free(Total *total);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Total, total_free)
