/* hyperfine's --export-json. Version 1 has an array per metric; version 2 has an object per
 * sample. */
#include "formats/readers.h"
#include "util/units.h"

static bool recognises(const json_t *document)
{
    const json_t *results = json_object_get(document, "results");
    return json_is_array(results) &&
           (!json_array_size(results) || json_object_get(json_array_get(results, 0), "command"));
}

/* With --ignore-failure, hyperfine times a command that crashed as if it had worked. */
static bool check_exit_code(Collector *collector, const char *name, const json_t *code)
{
    if (!code || (json_is_number(code) && json_number_value(code) == 0))
        return true;
    if (!json_is_number(code) && !json_is_null(code))
        collector_refuse(collector, "an exit code must be a number");
    g_autofree char *cause = json_is_number(code)
                                 ? g_strdup_printf("exited with status %g", json_number_value(code))
                                 : g_strdup("was killed by a signal");
    collector_fail(collector, name, cause);
    return false;
}

static bool check_exit_codes(Collector *collector, const char *name, const json_t *result)
{
    const json_t *codes = json_get_array(result, "exit_codes", &collector->error);
    const json_t *samples = json_get_array(result, "measurements", &collector->error);
    for (size_t i = 0; i < MAX(json_array_size(codes), json_array_size(samples)); i++)
        if (!check_exit_code(collector, name, json_array_get(codes, i)) ||
            !check_exit_code(collector, name,
                             json_object_get(json_array_get(samples, i), "exit_code")))
            return false;
    return true;
}

/* Version 1 reports the highest peak of all the commands so far, so a figure is a command's own
 * only if it tops those before it. */
static void read_memory(Collector *collector, Benchmark *benchmark, const json_t *peaks,
                        double *highest_bytes)
{
    Quantity memory = quantity_named(METRIC_MEMORY, "B");
    double last = json_number_value(json_array_get(peaks, json_array_size(peaks) - 1));
    memory.informative = last <= *highest_bytes;
    *highest_bytes = MAX(*highest_bytes, last);
    if (last > 0)
        documents_add_samples(collector, benchmark, memory, peaks);
}

static void read_version_1(Collector *collector, Benchmark *benchmark, const json_t *result,
                           double *highest_bytes)
{
    Quantity seconds = quantity_of_unit("s");
    const json_t *times = json_get_array(result, "times", &collector->error);
    if (documents_all_numbers(times))
        documents_add_samples(collector, benchmark, seconds, times);
    else
        collector_add_summary(collector, benchmark, seconds,
                              documents_number(collector, result, "mean"),
                              documents_number(collector, result, "stddev"),
                              (double)json_array_size(json_object_get(result, "exit_codes")));
    collector_add(collector, benchmark, quantity_informative(METRIC_CPU, "s"),
                  documents_number(collector, result, "user") +
                      documents_number(collector, result, "system"));
    read_memory(collector, benchmark, json_object_get(result, "memory_usage_byte"), highest_bytes);
}

/* `figures` is one of version 2's measurements, or its summary; `field` is "value" or "mean". */
static void read_figures(Collector *collector, Benchmark *benchmark, const json_t *figures,
                         const char *field)
{
    static const struct {
        const char *key, *metric, *unit;
    } known[] = {
        { "time_wall_clock", METRIC_TIME, "second" },
        { "memory_peak_resident", METRIC_MEMORY, "byte" },
        { "instructions", METRIC_INSTRUCTIONS, "instructions" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++) {
        const json_t *figure = json_object_get(figures, known[i].key);
        const char *unit = json_get_text(figure, "unit", &collector->error);
        Quantity quantity = quantity_named(known[i].metric, unit ? unit : known[i].unit);
        quantity.better = BETTER_LOWER;
        double value = documents_number(collector, figure, field);
        if (json_object_get(figure, "count"))
            collector_add_summary(collector, benchmark, quantity, value,
                                  documents_number(collector, figure, "stddev"),
                                  documents_number(collector, figure, "count"));
        else
            collector_add(collector, benchmark, quantity, value);
    }
    collector_add(collector, benchmark, quantity_informative(METRIC_CPU, "s"),
                  documents_number(collector, json_object_get(figures, "time_user"), field) +
                      documents_number(collector, json_object_get(figures, "time_system"), field));
}

static void read_version_2(Collector *collector, Benchmark *benchmark, const json_t *result)
{
    const json_t *samples = json_object_get(result, "measurements");
    for (size_t i = 0; i < json_array_size(samples) && !collector->error; i++)
        read_figures(collector, benchmark, json_array_get(samples, i), "value");
    if (json_array_size(samples) == 0)
        read_figures(collector, benchmark, json_object_get(result, "summary"), "mean");
}

static void read_result(Collector *collector, const json_t *result, void *highest_bytes)
{
    const char *given = json_get_text(result, "name", &collector->error);
    const char *command = given ? given : json_require_text(result, "command", &collector->error);
    g_autofree char *parameters = documents_parameters(json_object_get(result, "parameters"));
    const char *name = collector_number(collector, command, parameters);
    if (!check_exit_codes(collector, name, result))
        return;
    Benchmark *benchmark = collector_benchmark(collector, name, parameters);
    if (!benchmark)
        return;
    if (json_object_get(result, "measurements") || json_object_get(result, "summary"))
        read_version_2(collector, benchmark, result);
    else
        read_version_1(collector, benchmark, result, highest_bytes);
    const Metric *time = benchmark_find_metric(benchmark, METRIC_TIME);
    if (!time || !g_str_equal(time->unit, UNIT_MS))
        collector_refuse(collector, "'%s' needs times in seconds, or their mean", name);
}

static void read_document(Collector *collector, const json_t *document)
{
    const json_t *platform = json_object_get(json_object_get(document, "metadata"), "platform");
    collector_host(collector, json_string_value(json_object_get(platform, "os")),
                   json_string_value(json_object_get(platform, "architecture")), NULL);
    double highest_bytes = 0;
    documents_each_row(collector, json_object_get(document, "results"), "results", read_result,
                       &highest_bytes);
}

const JsonFormat format_hyperfine = { "hyperfine", recognises, read_document };
