/* pytest-benchmark's --benchmark-json, and the files of its --benchmark-save. */
#include "formats/readers.h"

static bool recognises(const json_t *document)
{
    const json_t *rows = json_object_get(document, "benchmarks");
    return json_is_array(rows) && (json_object_get(document, "machine_info") ||
                                   json_object_get(json_array_get(rows, 0), "stats"));
}

static void read_row(Collector *collector, const json_t *row, G_GNUC_UNUSED void *data)
{
    const char *key = json_object_get(row, "fullname") ? "fullname" : "name";
    const char *name =
        collector_number(collector, json_require_text(row, key, &collector->error), NULL);
    const json_t *stats = json_get_object(row, "stats", &collector->error);
    if (json_is_true(json_object_get(row, "has_error"))) {
        collector_fail(collector, name, "it raised an exception");
        return;
    }
    Benchmark *benchmark = collector_benchmark(collector, name, NULL);
    Quantity seconds = quantity_of_unit("s");

    /* The raw values are optional, and people cut them short to save space. */
    const json_t *samples = json_object_get(stats, "data");
    double rounds = documents_number(collector, stats, "rounds");
    if (documents_all_numbers(samples) && !((double)json_array_size(samples) < rounds))
        documents_add_samples(collector, benchmark, seconds, samples);
    else
        collector_add_summary(collector, benchmark, seconds,
                              documents_number(collector, stats, "mean"),
                              documents_number(collector, stats, "stddev"), rounds);
}

static void read_document(Collector *collector, const json_t *document)
{
    const json_t *machine = json_object_get(document, "machine_info");
    const json_t *cpu = json_object_get(machine, "cpu");
    const json_t *brand = json_object_get(cpu, "brand_raw");
    collector_host(collector, json_string_value(json_object_get(machine, "system")),
                   json_string_value(json_object_get(machine, "machine")),
                   json_string_value(brand ? brand : json_object_get(cpu, "brand")));
    documents_each_row(collector, json_object_get(document, "benchmarks"), "benchmarks", read_row,
                       NULL);
}

const JsonFormat format_pytest = { "pytest-benchmark", recognises, read_document };
