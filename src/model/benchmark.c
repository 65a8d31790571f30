#include "model/benchmark.h"

#include <math.h>

Benchmark *benchmark_new(const char *name)
{
    Benchmark *benchmark = g_new(Benchmark, 1);
    *benchmark = (Benchmark){ .name = g_intern_string(name), .threshold = NAN, .gated = true };
    return benchmark;
}

void benchmark_free(Benchmark *benchmark)
{
    if (!benchmark)
        return;
    for (size_t i = 0; i < benchmark->metric_count; i++)
        g_free(benchmark->metrics[i].samples);
    g_free(benchmark->metrics);
    g_free(benchmark->passes);
    g_free(benchmark);
}

Metric *benchmark_find_metric(const Benchmark *benchmark, const char *name)
{
    for (size_t i = 0; i < benchmark->metric_count; i++)
        if (g_str_equal(benchmark->metrics[i].name, name))
            return &benchmark->metrics[i];
    return NULL;
}

Pass *benchmark_find_pass(const Benchmark *benchmark, const char *name)
{
    for (size_t i = 0; i < benchmark->pass_count; i++)
        if (g_str_equal(benchmark->passes[i].name, name))
            return &benchmark->passes[i];
    return NULL;
}

Metric *benchmark_metric(Benchmark *benchmark, const char *name, const char *unit,
                         Direction direction)
{
    Metric *metric = benchmark_find_metric(benchmark, name);
    if (metric)
        return metric;
    benchmark->metrics = g_renew(Metric, benchmark->metrics, benchmark->metric_count + 1);
    metric = &benchmark->metrics[benchmark->metric_count++];
    *metric = (Metric){ .name = g_intern_string(name),
                        .unit = g_intern_string(unit),
                        .direction = direction,
                        .informative = g_str_equal(name, METRIC_CPU),
                        .mean = NAN,
                        .sd = NAN,
                        .paired_change = NAN };
    return metric;
}

Pass *benchmark_pass(Benchmark *benchmark, const char *name)
{
    Pass *pass = benchmark_find_pass(benchmark, name);
    if (pass)
        return pass;
    benchmark->passes = g_renew(Pass, benchmark->passes, benchmark->pass_count + 1);
    pass = &benchmark->passes[benchmark->pass_count++];
    *pass = (Pass){ .name = g_intern_string(name), .std_ms = NAN };
    return pass;
}

double benchmark_threshold(const Benchmark *benchmark, const Metric *metric)
{
    if (!isnan(benchmark->threshold))
        return benchmark->threshold;
    return g_str_equal(metric->name, METRIC_INSTRUCTIONS) ? DEFAULT_INSTRUCTIONS_THRESHOLD
                                                          : DEFAULT_THRESHOLD;
}

double benchmark_pass_self_ms(const Benchmark *benchmark, const Pass *pass)
{
    double self_ms = pass->mean_ms;
    for (size_t i = 0; i < benchmark->pass_count; i++)
        if (benchmark->passes[i].parent == pass->name)
            self_ms -= benchmark->passes[i].mean_ms;
    return MAX(self_ms, 0);
}

void benchmark_nest_gruel_passes(Benchmark *benchmark)
{
    static const struct {
        const char *child, *parent;
    } inner[] = {
        { "parse_file", "parse" },
        { "parse_cached", "parse" },
        { "merge_symbols", "parse" },
        { "linker", "codegen" },
    };
    const Pass *compile = benchmark_find_pass(benchmark, "compile");
    for (size_t i = 0; compile && i < benchmark->pass_count; i++) {
        Pass *pass = &benchmark->passes[i];
        if (pass != compile && !pass->parent && pass->mean_ms <= compile->mean_ms)
            pass->parent = compile->name;
    }
    for (size_t i = 0; compile && i < G_N_ELEMENTS(inner); i++) {
        Pass *child = benchmark_find_pass(benchmark, inner[i].child);
        const Pass *parent = benchmark_find_pass(benchmark, inner[i].parent);
        if (child && parent && child->mean_ms <= parent->mean_ms)
            child->parent = parent->name;
    }
}

/* Welford's update, so that adding a sample costs the same however many there are. */
void metric_add_sample(Metric *metric, double value)
{
    size_t before = metric->samples ? metric->count : 0;
    metric->samples = g_renew(double, metric->samples, before + 1);
    metric->samples[before] = value;
    metric->count = before + 1;
    if (before == 0) {
        metric->mean = value;
        metric->sd = NAN;
        return;
    }
    double squares = before > 1 ? metric->sd * metric->sd * (double)(before - 1) : 0;
    double distance = value - metric->mean;
    metric->mean += distance / (double)metric->count;
    metric->sd = sqrt((squares + distance * (value - metric->mean)) / (double)before);
}

void metric_set_summary(Metric *metric, double mean, double sd, size_t count)
{
    g_clear_pointer(&metric->samples, g_free);
    metric->mean = mean;
    metric->sd = sd;
    metric->count = MAX(count, 1);
}
