/* Google Benchmark's --benchmark_format=json: a row per repetition, then a row per aggregate. */
#include <math.h>
#include <string.h>

#include "formats/readers.h"

typedef struct {
    const char *program;    /* tells apart the benchmarks of two programs in one file */
    GHashTable *deviations; /* from a benchmark's name to its "stddev" row */
    GHashTable *names;      /* from a registration's key to its numbered name */
    GHashTable *sampled;    /* the benchmarks that have rows for their repetitions */
} Reader;

static bool recognises(const json_t *document)
{
    const json_t *rows = json_object_get(document, "benchmarks");
    return json_is_array(rows) && (json_is_object(json_object_get(document, "context")) ||
                                   json_object_get(json_array_get(rows, 0), "real_time"));
}

/* Every other number in a row is a counter. */
static bool is_bookkeeping(const char *key)
{
    static const char *const keys[] = { "family_index",
                                        "per_family_instance_index",
                                        "repetitions",
                                        "repetition_index",
                                        "threads",
                                        "iterations",
                                        NULL };
    return g_strv_contains(keys, key);
}

static Quantity quantity_of_key(const char *key, const char *time_unit)
{
    if (g_str_equal(key, "real_time"))
        return quantity_named(METRIC_TIME, time_unit);
    if (g_str_equal(key, "cpu_time"))
        return quantity_informative(METRIC_CPU, time_unit);
    if (g_str_equal(key, "bytes_per_second"))
        return quantity_informative(key, "B/s");
    if (g_str_equal(key, "items_per_second"))
        return quantity_informative(key, "items/s");
    if (g_str_equal(key, "allocs_per_iter"))
        return quantity_named(key, "allocs/iter");
    if (g_str_equal(key, "max_bytes_used"))
        return quantity_named(key, "B");
    bool taken = g_str_equal(key, METRIC_TIME) || g_str_equal(key, METRIC_CPU);
    g_autofree char *metric = g_strconcat(key, taken ? " counter" : "", NULL);
    return quantity_named(metric, "");
}

/* Adds a repetition or, with the `deviation` row that goes with it, a mean. */
static void add_row(Collector *collector, Benchmark *benchmark, const json_t *row,
                    const json_t *deviation)
{
    const char *unit = json_get_text(row, "time_unit", &collector->error);
    unit = unit ? unit : "ns";
    if (!quantity_is_time(quantity_of_unit(unit)))
        collector_refuse(collector, "unknown time_unit '%s'", unit);
    if (!json_is_number(json_object_get(row, "real_time"))) {
        json_get_number(row, "real_time", NAN, &collector->error);
        collector_fail(collector, benchmark->name, "its time is not a number");
        return;
    }
    /* An aggregate's "iterations" counted the repetitions before "repetitions" existed. */
    double count = documents_number(collector, row, "repetitions");
    if (!(count >= 1) && json_object_get(row, "run_type"))
        count = documents_number(collector, row, "iterations");

    json_t *object = (json_t *)row;
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const char *key = json_object_iter_key(at);
        const json_t *value = json_object_iter_value(at);
        if (!json_is_number(value) || is_bookkeeping(key) || !*key || collector->error)
            continue;
        Quantity quantity = quantity_of_key(key, unit);
        if (deviation)
            collector_add_summary(collector, benchmark, quantity, json_number_value(value),
                                  documents_number(collector, deviation, key), count);
        else
            collector_add(collector, benchmark, quantity, json_number_value(value));
    }
}

/* Splits "BM_sort/8_mean" into the benchmark's name, which the caller frees, and `*aggregate`,
 * which is NULL for a repetition. Before version 1.5, only the name tells them apart. */
static char *split_name(const Reader *reader, const json_t *row, const char *name,
                        const char **aggregate)
{
    const char *run_name = json_string_value(json_object_get(row, "run_name"));
    *aggregate = json_string_value(json_object_get(row, "aggregate_name"));
    if (run_name)
        return g_strdup(run_name);
    const char *suffix = strrchr(name, '_');
    if (!suffix || g_hash_table_contains(reader->deviations, name))
        return g_strdup(name);
    g_autofree char *stem = g_strndup(name, suffix - name);
    if (!g_hash_table_contains(reader->deviations, stem) && !g_str_equal(suffix, "_BigO") &&
        !g_str_equal(suffix, "_RMS"))
        return g_strdup(name);
    *aggregate = suffix + 1;
    return g_steal_pointer(&stem);
}

/* A program can register one name twice. */
static const char *numbered_name(Collector *collector, Reader *reader, const json_t *row,
                                 const char *name)
{
    g_autofree char *key =
        g_strdup_printf("%g %g %s", json_number_value(json_object_get(row, "family_index")),
                        json_number_value(json_object_get(row, "per_family_instance_index")), name);
    const char *numbered = g_hash_table_lookup(reader->names, key);
    if (!numbered) {
        numbered = collector_number(collector, name, NULL);
        g_hash_table_insert(reader->names, g_steal_pointer(&key), (void *)numbered);
    }
    return numbered;
}

static void read_row(Collector *collector, const json_t *row, void *data)
{
    Reader *reader = data;
    const char *printed = json_require_text(row, "name", &collector->error);
    if (!printed || json_is_true(json_object_get(row, "skipped")))
        return;
    const char *aggregate = NULL;
    g_autofree char *name = split_name(reader, row, printed, &aggregate);
    if (json_is_true(json_object_get(row, "error_occurred"))) {
        const char *message = json_get_text(row, "error_message", &collector->error);
        collector_fail(collector, name, message && *message ? message : "it reported an error");
        return;
    }
    if (aggregate && !g_str_equal(aggregate, "mean"))
        return;
    Benchmark *benchmark = collector_benchmark(
        collector, numbered_name(collector, reader, row, name), reader->program);
    if (benchmark && !aggregate) {
        g_hash_table_add(reader->sampled, benchmark);
        add_row(collector, benchmark, row, NULL);
    } else if (benchmark && !g_hash_table_contains(reader->sampled, benchmark)) {
        add_row(collector, benchmark, row, g_hash_table_lookup(reader->deviations, name));
    }
}

static void note_deviation(Collector *collector, const json_t *row, void *deviations)
{
    static const char suffix[] = "_stddev";
    const char *name = json_get_text(row, "name", &collector->error);
    if (name && g_str_has_suffix(name, suffix))
        g_hash_table_insert(deviations, g_strndup(name, strlen(name) - strlen(suffix)),
                            (void *)row);
}

static void read_document(Collector *collector, const json_t *document)
{
    const json_t *context = json_object_get(document, "context");
    const char *executable = json_string_value(json_object_get(context, "executable"));
    g_autofree char *program = executable ? g_path_get_basename(executable) : NULL;
    g_autoptr(GHashTable) deviations = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) sampled = g_hash_table_new(NULL, NULL);
    Reader reader = { program, deviations, names, sampled };

    const json_t *rows = json_object_get(document, "benchmarks");
    documents_each_row(collector, rows, "benchmarks", note_deviation, deviations);
    documents_each_row(collector, rows, "benchmarks", read_row, &reader);
}

const JsonFormat format_google_benchmark = { "google-benchmark", recognises, read_document };
