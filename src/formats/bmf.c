/* The Bencher Metric Format. Version 0 is {"BENCHMARK": MEASURES}, and version 1 is
 * {"BENCHMARK": [{"parameters": {...}, "measures": MEASURES}]}, where MEASURES is as in
 * {"latency": {"value": 1.5}}. Bounds mean something else for each adapter, and are left unread. */
#include <math.h>
#include <string.h>

#include "formats/readers.h"
#include "util/error.h"

/* Bencher raises no alert for a name that ends in this. */
#define IGNORE_SUFFIX "-bencher-ignore"

/* The file has no units; these are the ones that Bencher gives its built-in measures. */
static const struct {
    const char *slug, *metric, *unit;
    Better better;
} measures[] = {
    { "latency", METRIC_TIME, "ns", BETTER_LOWER },
    { "throughput", METRIC_THROUGHPUT, "ops/s", BETTER_HIGHER },
    { "file-size", METRIC_SIZE, "B", BETTER_LOWER },
    { "build-time", "build-time", "s", BETTER_LOWER },
    { "instructions", METRIC_INSTRUCTIONS, "instructions", BETTER_LOWER },
    { "estimated-cycles", "estimated-cycles", "cycles", BETTER_LOWER },
    { "l1-accesses", "l1-accesses", "accesses", BETTER_LOWER },
    { "l2-accesses", "l2-accesses", "accesses", BETTER_LOWER },
    { "ram-accesses", "ram-accesses", "accesses", BETTER_LOWER },
    { "total-accesses", "total-accesses", "accesses", BETTER_LOWER },
};

static json_t *first_member(const json_t *object)
{
    return json_object_iter_value(json_object_iter((json_t *)object));
}

static bool recognises(const json_t *document)
{
    const json_t *first = first_member(document);
    return json_object_get(first_member(first), "value") ||
           json_object_get(json_array_get(first, 0), "measures");
}

/* A measure goes by its slug, "file-size", or by its name, "File Size". */
static Quantity quantity_of_measure(const char *measure)
{
    g_autofree char *slug = g_strdelimit(g_ascii_strdown(measure, -1), " _", '-');
    for (size_t i = 0; i < G_N_ELEMENTS(measures); i++) {
        if (g_str_equal(slug, measures[i].slug)) {
            Quantity quantity = quantity_named(measures[i].metric, measures[i].unit);
            quantity.better = measures[i].better;
            return quantity;
        }
    }
    return quantity_named(slug, "");
}

/* Version 1 lets a measure have any figures; this picks the one that stands for it. */
static const char *central_key(const json_t *figures)
{
    static const char *const keys[] = { "value", "typical", "median", "mean" };
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        if (json_object_get(figures, keys[i]))
            return keys[i];
    return json_object_size(figures) == 1
               ? json_object_iter_key(json_object_iter((json_t *)figures))
               : keys[0];
}

static void read_measure(Collector *collector, Benchmark *benchmark, const char *measure,
                         const json_t *figures)
{
    Quantity quantity = quantity_of_measure(measure);
    double value = documents_number(collector, figures, central_key(figures));
    if (!isfinite(value))
        collector_refuse(collector, "it needs a number as its 'value'");
    if (collector->error) {
        error_prefix(&collector->error, "'%s', '%s': ", benchmark->name, quantity.metric);
        return;
    }
    if (quantity.better == BETTER_UNKNOWN && collector->better == BETTER_UNKNOWN)
        collector_ask_direction(collector, benchmark->name, measure);
    collector_add(collector, benchmark, quantity, value);
}

static void read_benchmark(Collector *collector, const char *key, const json_t *parameters,
                           json_t *found)
{
    bool ignored = g_str_has_suffix(key, IGNORE_SUFFIX);
    g_autofree char *stem = g_strndup(key, strlen(key) - (ignored ? strlen(IGNORE_SUFFIX) : 0));
    g_autofree char *variant = documents_parameters(parameters);
    g_autofree char *name = g_strconcat(stem, *variant ? "/" : "", variant, NULL);
    Benchmark *benchmark = collector_benchmark(collector, name, NULL);
    if (!benchmark)
        return;
    benchmark->gated = !ignored;
    for (void *at = json_object_iter(found); at && !collector->error;
         at = json_object_iter_next(found, at))
        read_measure(collector, benchmark, json_object_iter_key(at), json_object_iter_value(at));
}

static void read_variant(Collector *collector, const json_t *variant, void *key)
{
    read_benchmark(collector, key, json_object_get(variant, "parameters"),
                   json_get_object(variant, "measures", &collector->error));
}

static void read_document(Collector *collector, const json_t *document)
{
    json_t *rows = (json_t *)document;
    for (void *at = json_object_iter(rows); at && !collector->error;
         at = json_object_iter_next(rows, at)) {
        const char *key = json_object_iter_key(at);
        const json_t *variants = json_object_iter_value(at);
        if (json_is_array(variants))
            documents_each_row(collector, variants, key, read_variant, (void *)key);
        else
            read_benchmark(collector, key, NULL, json_get_object(rows, key, &collector->error));
    }
}

const JsonFormat format_bmf = { "bmf", recognises, read_document };
