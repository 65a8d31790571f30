/* Gathers what a reader finds into a run. Naming, repeats, directions and limits are settled here,
 * so that a reader needs to know only its format.
 *
 * The first error sticks, and makes every later call do nothing: a reader passes `&error` to the
 * json_get_*() functions, goes on without checking, and ends its loop once `error` is set. */
#pragma once

#include "formats/quantity.h"
#include "model/run.h"

typedef struct {
    GError *error;
    Better better;       /* the user's word on metrics whose direction the file cannot say */
    const char *harness; /* of the benchmarks to come */

    /* The rest is private. */
    Run *run;
    GHashTable *benchmarks, *qualifiers, *name_counts, *failed, *sections;
    size_t value_count, metric_count;
} Collector;

Collector *collector_new(Better better);
void collector_free(Collector *collector);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Collector, collector_free)

/* Sets the error, unless there is one. */
void collector_refuse(Collector *collector, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Returns the benchmark, adding it if need be; NULL after an error. Where one name comes with
 * several qualifiers (a package, a mode; or NULL), each ends up as "NAME (QUALIFIER)". */
Benchmark *collector_benchmark(Collector *collector, const char *name, const char *qualifier);

/* For formats in which a repeated name is another benchmark: returns `name`, interned, the first
 * time that it comes with this `kind`, then "NAME #2" and so on. */
const char *collector_number(Collector *collector, const char *name, const char *kind);

/* Starts the numbers again if a section of this title has been before: the harness was run once
 * more, and what follows adds to the same benchmarks. */
void collector_enter_section(Collector *collector, const char *title);

/* Add to a metric of `benchmark`, which may be NULL. Numbers are in the unit as printed; `sd` is
 * NaN where unknown. A value that is not finite is left out. */
void collector_add(Collector *collector, Benchmark *benchmark, Quantity quantity, double value);
void collector_add_summary(Collector *collector, Benchmark *benchmark, Quantity quantity,
                           double mean, double sd, double count);

/* Records a failure that the harness reported. Only the first of each name is kept. */
void collector_fail(Collector *collector, const char *name, const char *cause);
size_t collector_failure_count(const Collector *collector);

/* Records what the file says about its machine, in any tool's spelling; each may be NULL. */
void collector_host(Collector *collector, const char *os, const char *arch, const char *cpu);

/* Whether there is neither a benchmark, nor a failure, nor an error. */
bool collector_is_empty(const Collector *collector);

/* Refuses with a question to the user. */
void collector_ask_direction(Collector *collector, const char *benchmark, const char *metric);

/* Asks about any benchmark that could never fail because no direction of its is known. */
void collector_require_directions(Collector *collector);

/* Returns the run, which the caller owns, or NULL with the error set. Call it once. */
Run *collector_finish(Collector *collector);
