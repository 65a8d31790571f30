#include "model/benchmark_json.h"

#include <math.h>
#include <string.h>

#include "util/error.h"
#include "util/limits.h"
#include "util/units.h"

/* A count with no raw samples behind it costs no memory, so it may pass LIMIT_SAMPLES. */
#define LARGEST_COUNT ((size_t)1 << 52)

static json_t *metric_to_json(const Metric *metric)
{
    json_t *object = json_object();
    json_put_text(object, "unit", metric->unit);
    if (metric->direction != DIRECTION_LOWER)
        json_put_text(object, "better", direction_names[metric->direction]);
    if (metric->informative && !g_str_equal(metric->name, METRIC_CPU))
        json_object_set_new(object, "informative", json_true());
    if (metric->undirected)
        json_object_set_new(object, "undirected", json_true());
    if (metric->samples) {
        json_t *samples = json_array();
        for (size_t i = 0; i < metric->count; i++)
            json_array_append_new(samples, json_finite(metric->samples[i]));
        json_object_set_new(object, "samples", samples);
    } else {
        json_put_number(object, "mean", metric->mean);
        json_put_number(object, "std", metric->sd);
        json_put_number(object, "count", metric->count > 1 ? (double)metric->count : NAN);
    }
    if (metric->status != STATUS_NONE)
        json_put_text(object, "status", status_names[metric->status]);
    if (metric->evidence != EVIDENCE_HISTORY)
        json_put_text(object, "evidence", evidence_names[metric->evidence]);
    json_put_number(object, "paired_change", metric->paired_change);
    return object;
}

static json_t *passes_to_json(const Benchmark *benchmark)
{
    json_t *passes = json_object();
    for (size_t i = 0; i < benchmark->pass_count; i++) {
        const Pass *pass = &benchmark->passes[i];
        json_t *object = json_object();
        json_put_number(object, "mean_ms", pass->mean_ms);
        json_put_number(object, "std_ms", pass->std_ms);
        json_put_text(object, "parent", pass->parent);
        json_object_set_new(passes, pass->name, object);
    }
    return passes;
}

json_t *benchmark_to_json(const Benchmark *benchmark)
{
    json_t *object = json_object();
    json_put_text(object, "name", benchmark->name);
    const Metric *time = benchmark_find_metric(benchmark, METRIC_TIME);
    if (time && g_str_equal(time->unit, UNIT_MS)) {
        json_put_number(object, "iterations", (double)time->count);
        json_object_set_new(object, "total_ms",
                            json_pack("{so so}", "mean", json_finite(time->mean), "std",
                                      json_finite(isnan(time->sd) ? 0 : time->sd)));
    }
    json_object_set_new(object, "passes", passes_to_json(benchmark));
    json_put_text(object, "harness", benchmark->harness);
    json_put_text(object, "fingerprint", benchmark->fingerprint);
    json_put_text(object, "cpu", benchmark->cpu);
    json_put_number(object, "threshold", benchmark->threshold);
    json_put_number(object, "line", benchmark->line ? benchmark->line : NAN);
    json_put_number(object, "shard", benchmark->shard ? benchmark->shard : NAN);
    if (!benchmark->gated)
        json_object_set_new(object, "gate", json_false());

    json_t *metrics = json_object();
    for (size_t i = 0; i < benchmark->metric_count; i++)
        json_object_set_new(metrics, benchmark->metrics[i].name,
                            metric_to_json(&benchmark->metrics[i]));
    json_object_set_new(object, "metrics", metrics);
    return object;
}

static bool read_samples(Metric *metric, const json_t *samples, GError **error)
{
    if (json_array_size(samples) > LIMIT_SAMPLES)
        return error_set(error, "more samples than the limit of %d", LIMIT_SAMPLES);
    for (size_t i = 0; i < json_array_size(samples); i++) {
        const json_t *sample = json_array_get(samples, i);
        if (!json_is_number(sample))
            return error_set(error, "sample %zu must be a number", i + 1);
        metric_add_sample(metric, json_number_value(sample));
    }
    return true;
}

static bool read_metric(Benchmark *benchmark, const char *name, const json_t *object,
                        GError **error)
{
    const char *unit = json_get_text(object, "unit", error);
    Metric *metric = benchmark_metric(benchmark, name, unit ? unit : "",
                                      json_get_choice(object, "better", direction_names, error));
    metric->informative |= json_get_flag(object, "informative", false, error);
    metric->undirected = json_get_flag(object, "undirected", false, error);
    metric->status = json_get_choice(object, "status", status_names, error);
    metric->evidence = json_get_choice(object, "evidence", evidence_names, error);
    metric->paired_change = json_get_number(object, "paired_change", NAN, error);
    const json_t *samples = json_get_array(object, "samples", error);
    if (!samples)
        metric_set_summary(metric, json_get_number(object, "mean", NAN, error),
                           json_get_number(object, "std", NAN, error),
                           json_get_count(object, "count", LARGEST_COUNT, error));
    if (*error || !read_samples(metric, samples, error))
        return false;
    return isfinite(metric->mean) || error_set(error, "it needs 'samples' or a finite 'mean'");
}

/* Where the ADR and Gruel keep their figures, in order of preference. */
static const struct {
    const char *metric, *unit, *within, *mean, *sd, *count;
} summaries[] = {
    { METRIC_TIME, UNIT_MS, NULL, "hot_ms", "hot_std_ms", "hot_iterations" },
    { METRIC_TIME, UNIT_MS, "total_ms", "mean", "std", "iterations" },
    { METRIC_TIME, UNIT_MS, NULL, "total_ms", "std_ms", "iterations" },
    { METRIC_TIME, UNIT_MS, NULL, "mean_ms", "std_ms", "iterations" },
    { METRIC_MEMORY, UNIT_BYTES, NULL, "peak_memory_bytes", NULL, NULL },
    { METRIC_SIZE, UNIT_BYTES, NULL, "binary_size_bytes", NULL, NULL },
    { METRIC_RUNTIME, UNIT_MS, NULL, "runtime_ms", "runtime_std_ms", "iterations" },
};

static void read_summaries(Benchmark *benchmark, const json_t *object, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(summaries) && !*error; i++) {
        if (benchmark_find_metric(benchmark, summaries[i].metric))
            continue;
        const json_t *holder =
            summaries[i].within ? json_object_get(object, summaries[i].within) : object;
        double mean = json_get_number(holder, summaries[i].mean, NAN, error);
        if (isnan(mean))
            continue;
        double sd = NAN;
        size_t count = 1;
        if (summaries[i].sd) {
            sd = json_get_number(holder, summaries[i].sd, NAN, error);
            count = json_get_count(object, summaries[i].count, LARGEST_COUNT, error);
        }
        if ((mean < 0 || sd < 0) && !*error)
            error_set(error, "'%s' is negative", mean < 0 ? summaries[i].mean : summaries[i].sd);
        Metric *metric =
            benchmark_metric(benchmark, summaries[i].metric, summaries[i].unit, DIRECTION_LOWER);
        metric_set_summary(metric, mean, sd, count);
    }
}

static bool read_pass(Benchmark *benchmark, const char *name, const json_t *object, GError **error)
{
    Pass *pass = benchmark_pass(benchmark, name);
    pass->mean_ms = json_get_number(object, "mean_ms", NAN, error);
    pass->std_ms = json_get_number(object, "std_ms", NAN, error);
    pass->parent = g_intern_string(json_get_text(object, "parent", error));
    return !*error && (pass->mean_ms >= 0 || error_set(error, "it needs a 'mean_ms' of 0 or more"));
}

typedef bool (*MemberReader)(Benchmark *, const char *name, const json_t *object, GError **error);

static bool read_members(Benchmark *benchmark, const json_t *object, const char *key, size_t limit,
                         MemberReader read, GError **error)
{
    json_t *members = json_get_object(object, key, error);
    if (*error)
        return false;
    if (json_object_size(members) > limit)
        return error_set(error, "more %s than the limit of %zu", key, limit);
    for (void *at = json_object_iter(members); at; at = json_object_iter_next(members, at)) {
        const char *name = json_object_iter_key(at);
        if (!read(benchmark, name, json_object_iter_value(at), error))
            return error_prefix(error, "%s.%s: ", key, name);
    }
    return true;
}

static bool read_benchmark(Benchmark *benchmark, const json_t *object, GError **error)
{
    benchmark->harness = g_intern_string(json_get_text(object, "harness", error));
    benchmark->fingerprint = g_intern_string(json_get_text(object, "fingerprint", error));
    benchmark->cpu = g_intern_string(json_get_text(object, "cpu", error));
    benchmark->threshold = json_get_number(object, "threshold", NAN, error);
    benchmark->gated = json_get_flag(object, "gate", true, error);
    benchmark->line = json_get_count(object, "line", G_MAXINT, error);
    benchmark->shard = json_get_count(object, "shard", LIMIT_BENCHMARKS, error);
    if (!read_members(benchmark, object, "metrics", LIMIT_METRICS, read_metric, error) ||
        !read_members(benchmark, object, "passes", LIMIT_PASSES, read_pass, error))
        return false;
    if (benchmark->metric_count == 0) {
        read_summaries(benchmark, object, error);
        benchmark_nest_gruel_passes(benchmark);
    }
    if (*error)
        return false;
    return benchmark->metric_count > 0 ||
           error_set(error, "it has no measurement; expected 'total_ms' with a 'mean'");
}

Benchmark *benchmark_from_json(const json_t *object, GError **error)
{
    const char *name = json_require_text(object, "name", error);
    if (!name)
        return NULL;
    if (strlen(name) > LIMIT_NAME_BYTES) {
        error_set(error, "its name is longer than the limit of %d bytes", LIMIT_NAME_BYTES);
        return NULL;
    }
    g_autoptr(Benchmark) benchmark = benchmark_new(name);
    if (!read_benchmark(benchmark, object, error)) {
        error_prefix(error, "'%s': ", name);
        return NULL;
    }
    return g_steal_pointer(&benchmark);
}
