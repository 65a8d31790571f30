/* The Bencher Metric Format: {"BENCHMARK": {"MEASURE": {"value": 1.5}}}. The bounds beside a value
 * mean something else for each adapter, so they are left unread. */
#include <math.h>

#include "formats/readers.h"
#include "util/error.h"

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
    return json_object_get(first_member(first_member(document)), "value");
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

static void read_measure(Collector *collector, Benchmark *benchmark, const char *measure,
                         const json_t *figures)
{
    Quantity quantity = quantity_of_measure(measure);
    double value = documents_number(collector, figures, "value");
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

static void read_document(Collector *collector, const json_t *document)
{
    json_t *rows = (json_t *)document;
    for (void *row = json_object_iter(rows); row && !collector->error;
         row = json_object_iter_next(rows, row)) {
        Benchmark *benchmark = collector_benchmark(collector, json_object_iter_key(row), NULL);
        json_t *found = json_get_object(rows, json_object_iter_key(row), &collector->error);
        for (void *at = json_object_iter(found); at && !collector->error;
             at = json_object_iter_next(found, at))
            read_measure(collector, benchmark, json_object_iter_key(at),
                         json_object_iter_value(at));
    }
}

const JsonFormat format_bmf = { "bmf", recognises, read_document };
