/* One benchmark's measurements in one run.
 *
 * Every `const char *` in the model is interned (g_intern_string): it is never freed, and equal
 * strings are equal pointers. Every `char *` belongs to the struct that holds it. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "model/status.h"

#define METRIC_TIME "time"
#define METRIC_CPU "cpu"
#define METRIC_MEMORY "memory"
#define METRIC_SIZE "size"
#define METRIC_RUNTIME "runtime"
#define METRIC_INSTRUCTIONS "instructions"

/* The harness of the numbers that benchgate measured itself. */
#define HARNESS_BENCHGATE "benchgate"

#define DEFAULT_THRESHOLD 0.02
#define DEFAULT_INSTRUCTIONS_THRESHOLD 0.004 /* so that 0.5% is seen */

typedef struct {
    const char *name, *unit;
    double *samples; /* `count` raw values, or NULL where only a summary is known */
    size_t count;    /* the samples behind the mean; 1 where the source does not say */
    double mean;
    double sd; /* of one sample; NaN where unknown */
    Direction direction;
    bool informative; /* explains a regression but never fails a commit, like `cpu` */
    bool undirected;  /* informative because nobody has said which direction is better */

    /* The verdict that a recorded run got; STATUS_NONE counts as accepted. */
    Status status;
    Evidence evidence;
    double paired_change; /* against its base, where pairs decided; else NaN */
} Metric;

typedef struct {
    const char *name;
    const char *parent; /* the pass whose time includes this one's, or NULL */
    double mean_ms;
    double std_ms; /* NaN where unknown */
} Pass;

typedef struct {
    const char *name;
    const char *harness;     /* who measured it; NULL in the ADR's and Gruel's own files */
    const char *fingerprint; /* of the workload; NULL matches any */
    const char *cpu;         /* its shard's CPU model, where that is not the run's */
    double threshold;        /* the smallest slowdown that fails; NaN for the default */
    bool gated;              /* false: tracked only */
    unsigned line;           /* of its entry in the manifest; 0 without one */
    unsigned shard; /* from 1; benchmarks of one shard met the same machine. 0: no shards */
    Metric *metrics;
    size_t metric_count;
    Pass *passes;
    size_t pass_count;
} Benchmark;

Benchmark *benchmark_new(const char *name);
void benchmark_free(Benchmark *benchmark);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Benchmark, benchmark_free)

/* Returns NULL if there is no such metric or pass. */
Metric *benchmark_find_metric(const Benchmark *benchmark, const char *name);
Pass *benchmark_find_pass(const Benchmark *benchmark, const char *name);

/* Return the named metric or pass, adding an empty one if need be. The pointer holds until the
 * next one is added. */
Metric *benchmark_metric(Benchmark *benchmark, const char *name, const char *unit,
                         Direction direction);
Pass *benchmark_pass(Benchmark *benchmark, const char *name);

/* The smallest change of `metric` that fails: the benchmark's threshold, or the default. */
double benchmark_threshold(const Benchmark *benchmark, const Metric *metric);

/* The time in `pass` that none of its children accounts for; these stack without overlap. */
double benchmark_pass_self_ms(const Benchmark *benchmark, const Pass *pass);

/* Gruel reports nested passes in a flat list. Gives them their parents, if they are Gruel's. */
void benchmark_nest_gruel_passes(Benchmark *benchmark);

/* Adds a raw value, and brings the count, mean and deviation up to date. */
void metric_add_sample(Metric *metric, double value);

/* Replaces what the metric holds by a summary without raw values. */
void metric_set_summary(Metric *metric, double mean, double sd, size_t count);
