/* JMH's -rf json. */
#include <math.h>

#include "formats/readers.h"

/* JMH put this before the names of its own secondary metrics until version 1.37. */
#define OLD_PREFIX "\u00b7"

static bool recognises(const json_t *document)
{
    return json_object_get(json_array_get(document, 0), "primaryMetric");
}

/* An iteration is a number or, in sample mode, a histogram of [value, count] pairs. */
static double iteration_mean(const json_t *iteration)
{
    if (json_is_number(iteration))
        return json_number_value(iteration);
    double sum = 0, total = 0;
    for (size_t i = 0; i < json_array_size(iteration); i++) {
        const json_t *bin = json_array_get(iteration, i);
        double count = json_number_value(json_array_get(bin, 1));
        sum += count * json_number_value(json_array_get(bin, 0));
        total += count;
    }
    return total > 0 ? sum / total : NAN;
}

static void add_metric(Collector *collector, Benchmark *benchmark, Quantity quantity,
                       const json_t *metric, double score)
{
    const json_t *forks = json_object_get(metric, "rawData");
    forks = forks ? forks : json_object_get(metric, "rawDataHistogram");
    Metric iterations = { .mean = NAN, .sd = NAN };
    for (size_t i = 0; i < json_array_size(forks); i++) {
        const json_t *fork = json_array_get(forks, i);
        for (size_t j = 0; j < json_array_size(fork); j++)
            metric_add_sample(&iterations, iteration_mean(json_array_get(fork, j)));
    }
    g_autofree double *samples = iterations.samples;

    /* Some scores are a sum or a weighted mean, for which the iterations cannot stand in. */
    const double rounding = 1e-6;
    if (!(fabs(iterations.mean - score) <= rounding * fabs(score)))
        collector_add_summary(collector, benchmark, quantity, score, iterations.sd,
                              (double)iterations.count);
    else
        for (size_t i = 0; i < iterations.count; i++)
            collector_add(collector, benchmark, quantity, samples[i]);
}

/* Profilers' figures explain the score. Allocation per operation is a result in its own right,
 * except below one byte, where it is only the harness's overhead. */
static void read_secondary(Collector *collector, Benchmark *benchmark, const char *key,
                           const json_t *metric)
{
    const char *name = g_str_has_prefix(key, OLD_PREFIX) ? lines_after(key, OLD_PREFIX) : key;
    const char *unit = json_get_text(metric, "scoreUnit", &collector->error);
    double score = documents_number(collector, metric, "score");
    bool taken = g_str_equal(name, METRIC_TIME) || g_str_equal(name, METRIC_THROUGHPUT);
    g_autofree char *distinct = g_strconcat(name, taken ? " counter" : "", NULL);
    Quantity quantity = quantity_named(distinct, unit ? unit : "");
    quantity.informative = !(g_str_equal(name, "gc.alloc.rate.norm") && score >= 1);
    if (g_str_has_prefix(name, "gc."))
        quantity.better = BETTER_LOWER;
    add_metric(collector, benchmark, quantity, metric, score);
}

static Benchmark *find_benchmark(Collector *collector, const json_t *row)
{
    const char *method = json_require_text(row, "benchmark", &collector->error);
    const char *mode = json_require_text(row, "mode", &collector->error);
    double threads = documents_number(collector, row, "threads");
    if (collector->error)
        return NULL;
    g_autofree char *parameters = documents_parameters(json_object_get(row, "params"));
    g_autofree char *name = g_strconcat(method, *parameters ? "/" : "", parameters, NULL);
    g_autofree char *qualifier =
        threads > 1 ? g_strdup_printf("%s, %.0f threads", mode, threads) : g_strdup(mode);
    return collector_benchmark(collector, name, qualifier);
}

static void read_row(Collector *collector, const json_t *row, G_GNUC_UNUSED void *data)
{
    Benchmark *benchmark = find_benchmark(collector, row);
    const json_t *primary = json_get_object(row, "primaryMetric", &collector->error);
    const char *unit = json_require_text(primary, "scoreUnit", &collector->error);
    double score = documents_number(collector, primary, "score");
    if (collector->error || !isfinite(score))
        return;
    Quantity quantity = quantity_of_unit(unit);
    if (quantity_is_rate(quantity))
        quantity.metric = METRIC_THROUGHPUT;
    add_metric(collector, benchmark, quantity, primary, score);

    json_t *others = json_get_object(row, "secondaryMetrics", &collector->error);
    for (void *at = json_object_iter(others); at && !collector->error;
         at = json_object_iter_next(others, at))
        read_secondary(collector, benchmark, json_object_iter_key(at), json_object_iter_value(at));
}

static void read_document(Collector *collector, const json_t *document)
{
    documents_each_row(collector, document, "", read_row, NULL);
}

const JsonFormat format_jmh = { "jmh", recognises, read_document };
