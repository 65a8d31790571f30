#include "measure/tally.h"

#include <math.h>

#include "util/units.h"

#define UNIT_INSTRUCTIONS "instructions"

struct Tally {
    const Entry *entry;
    size_t sample_count;
    /* Until they are finished, a pass's `mean_ms` is the sum of its times and its `std_ms` the
     * sum of their squares. A pass that a sample lacks took no time there. */
    GPtrArray *benchmarks;
    GHashTable *by_name;
};

static GPtrArray *new_benchmarks(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)benchmark_free);
}

Tally *tally_new(const Workload *workload)
{
    Tally *tally = g_new(Tally, 1);
    *tally = (Tally){ .entry = workload->entry,
                      .benchmarks = new_benchmarks(),
                      .by_name = g_hash_table_new(NULL, NULL) };
    return tally;
}

void tally_free(Tally *tally)
{
    if (!tally)
        return;
    g_ptr_array_unref(tally->benchmarks);
    g_hash_table_unref(tally->by_name);
    g_free(tally);
}

static Benchmark *benchmark_named(Tally *tally, const char *name, const char *harness)
{
    Benchmark *benchmark = g_hash_table_lookup(tally->by_name, name);
    if (benchmark)
        return benchmark;
    benchmark = benchmark_new(name);
    benchmark->harness = g_intern_string(harness);
    benchmark->threshold = tally->entry->threshold;
    benchmark->gated = tally->entry->gated;
    benchmark->line = tally->entry->line;
    g_ptr_array_add(tally->benchmarks, benchmark);
    g_hash_table_insert(tally->by_name, (void *)name, benchmark);
    return benchmark;
}

static void add_value(Benchmark *benchmark, const char *metric, const char *unit, double value)
{
    if (!isnan(value))
        metric_add_sample(benchmark_metric(benchmark, metric, unit, DIRECTION_LOWER), value);
}

static void add_passes(Benchmark *benchmark, const Benchmark *source)
{
    for (size_t i = 0; i < source->pass_count; i++) {
        const Pass *timed = &source->passes[i];
        Pass *pass = benchmark_pass(benchmark, timed->name);
        pass->parent = timed->parent;
        pass->mean_ms += timed->mean_ms;
        pass->std_ms = (isnan(pass->std_ms) ? 0 : pass->std_ms) + timed->mean_ms * timed->mean_ms;
    }
}

/* Raw samples are pooled. A summary is kept whole while it is the only one; after that each
 * execution's mean counts as a sample. */
static void add_reported_metric(Benchmark *benchmark, const Metric *reported)
{
    Metric *metric =
        benchmark_metric(benchmark, reported->name, reported->unit, reported->direction);
    metric->informative = reported->informative;
    metric->undirected = reported->undirected;
    if (metric->count == 0 && !reported->samples) {
        metric_set_summary(metric, reported->mean, reported->sd, reported->count);
        return;
    }
    if (metric->count > 0 && !metric->samples)
        metric_add_sample(metric, metric->mean);
    if (!reported->samples)
        metric_add_sample(metric, reported->mean);
    for (size_t i = 0; reported->samples && i < reported->count; i++)
        metric_add_sample(metric, reported->samples[i]);
}

static void add_results(Tally *tally, const Run *results)
{
    for (size_t i = 0; i < results->benchmarks->len; i++) {
        const Benchmark *reported = results->benchmarks->pdata[i];
        Benchmark *benchmark = benchmark_named(tally, reported->name, reported->harness);
        for (size_t j = 0; j < reported->metric_count; j++)
            add_reported_metric(benchmark, &reported->metrics[j]);
        add_passes(benchmark, reported);
    }
}

void tally_add(Tally *tally, const Sample *sample)
{
    tally->sample_count++;
    if (sample->results) {
        add_results(tally, sample->results);
        return;
    }
    Benchmark *benchmark = benchmark_named(tally, tally->entry->name, HARNESS_BENCHGATE);
    add_value(benchmark, METRIC_TIME, UNIT_MS, sample->wall_ms);
    add_value(benchmark, METRIC_CPU, UNIT_MS, sample->cpu_ms);
    add_value(benchmark, METRIC_MEMORY, UNIT_BYTES, sample->memory_bytes);
    add_value(benchmark, METRIC_SIZE, UNIT_BYTES, sample->size_bytes);
    add_value(benchmark, METRIC_RUNTIME, UNIT_MS, sample->runtime_ms);
    if (sample->passes)
        add_passes(benchmark, sample->passes);
}

void tally_add_instructions(Tally *tally, double count)
{
    add_value(benchmark_named(tally, tally->entry->name, HARNESS_BENCHGATE), METRIC_INSTRUCTIONS,
              UNIT_INSTRUCTIONS, count);
}

static void finish_passes(Benchmark *benchmark, double count)
{
    for (size_t i = 0; i < benchmark->pass_count; i++) {
        Pass *pass = &benchmark->passes[i];
        double squares = pass->std_ms - pass->mean_ms * pass->mean_ms / count;
        pass->std_ms = count > 1 ? sqrt(MAX(squares, 0) / (count - 1)) : NAN;
        pass->mean_ms /= count;
    }
    benchmark_nest_gruel_passes(benchmark);
}

GPtrArray *tally_finish(Tally *tally)
{
    GPtrArray *benchmarks = tally->benchmarks;
    for (size_t i = 0; i < benchmarks->len; i++)
        finish_passes(benchmarks->pdata[i], (double)tally->sample_count);
    tally->benchmarks = new_benchmarks();
    tally->sample_count = 0;
    g_hash_table_remove_all(tally->by_name);
    return benchmarks;
}
