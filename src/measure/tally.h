/* Folding a workload's samples into benchmarks. */
#pragma once

#include "measure/sample.h"
#include "measure/workload.h"

typedef struct Tally Tally;

/* The workload's entry must outlive the tally. */
Tally *tally_new(const Workload *workload);
void tally_free(Tally *tally);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tally, tally_free)

void tally_add(Tally *tally, const Sample *sample);
void tally_add_instructions(Tally *tally, double count);

/* Returns the entry's one Benchmark, or all that its harness reported; the caller owns the array
 * and them. The tally is then empty again. */
GPtrArray *tally_finish(Tally *tally);
