#include "formats/data_js_tools.h"

#include <math.h>
#include <string.h>

#include "formats/readers.h"
#include "util/text.h"

/* One stored result. No string is NULL. */
typedef struct {
    const char *name, *unit, *range, *extra;
    double value;
} Bench;

/* The output that is being put together again: `text` or `rows`, as the tool has it. */
typedef struct Tool Tool;
typedef struct {
    const Tool *tool;
    GString *text;
    json_t *rows;
    char *whole_line_of; /* Go: the benchmark whose last line came with all its metrics */
    json_t *timed;       /* JMH: from a name to its rows that are times */
} Output;

struct Tool {
    const char *name;
    void (*restore)(Output *output, const Bench *bench);
    const TextFormat *text_format;
    const JsonFormat *json_format;
    const char *rows_key; /* where its JSON has the rows; NULL for the top */
    Better better;        /* for the tools that are read as custom JSON */
};

/* The number after `label` in `text`, or NaN. */
static double number_after(const char *text, const char *label)
{
    const char *start = lines_after(strstr(text, label), label);
    char *end = NULL;
    double number = start ? g_ascii_strtod(start, &end) : NAN;
    return end == start ? NAN : number;
}

static void append_number(GString *text, const char *format, double number)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append(text, g_ascii_formatd(digits, sizeof digits, format, number));
}

static void restore_cargo(Output *output, const Bench *bench)
{
    double spread = number_after(bench->range + strcspn(bench->range, "0123456789"), "");
    g_autofree char *name = text_one_line(bench->name);
    g_string_append_printf(output->text, "test %s ... bench: ", name);
    append_number(output->text, "%.6f", bench->value);
    g_string_append_printf(output->text, " %s (+/- ", bench->unit);
    append_number(output->text, "%.6f", isnan(spread) ? 0 : spread);
    g_string_append(output->text, ")\n");
}

/* The name is "NAME[ (PACKAGE)][ - UNIT]", and `extra` is "N times[\nN procs]". A line with several
 * metrics is stored whole, with the rest of the line as its unit, or a metric at a time, or both.
 */
static void restore_go(Output *output, const Bench *bench)
{
    const char *metric = strstr(bench->name, " - ");
    g_autofree char *name =
        metric ? g_strndup(bench->name, metric - bench->name) : g_strdup(bench->name);
    if (metric && g_strcmp0(name, output->whole_line_of) == 0)
        return;
    g_free(output->whole_line_of);
    output->whole_line_of = metric ? NULL : g_strdup(name);

    char *package = strstr(name, " (");
    if (package && g_str_has_suffix(package, ")")) {
        *strrchr(package, ')') = '\0';
        *package = '\0';
        g_string_append_printf(output->text, "pkg: %s\n", package + strlen(" ("));
    } else {
        g_string_append(output->text, "pkg:\n");
    }
    g_string_append(output->text, name);
    double cpus = number_after(bench->extra, "times\n");
    if (!isnan(cpus))
        g_string_append_printf(output->text, "-%.0f", cpus);
    g_string_append(output->text, " 1 ");
    append_number(output->text, "%.17g", bench->value);
    g_string_append_printf(output->text, " %s\n", bench->unit);
}

/* `extra` is "iterations: N\ncpu: N UNIT\nthreads: N". */
static void restore_google_benchmark(Output *output, const Bench *bench)
{
    double iterations = number_after(bench->extra, "iterations:");
    if (iterations == 0) /* an error or a skip */
        return;
    g_autofree char *unit = g_strndup(bench->unit, strcspn(bench->unit, "/"));
    json_t *row =
        json_pack("{ss sf ss}", "name", bench->name, "real_time", bench->value, "time_unit", unit);
    json_put_number(row, "cpu_time", number_after(bench->extra, "cpu:"));
    /* This is read only from a mean's row, where it is true. */
    json_put_number(row, "repetitions", iterations);
    json_array_append_new(output->rows, row);
}

/* The value is in iterations a second, but the deviation in `range` is in seconds. */
static void restore_pytest(Output *output, const Bench *bench)
{
    json_t *stats = json_object();
    json_put_number(stats, "mean", 1 / bench->value);
    json_put_number(stats, "stddev", number_after(bench->range, "stddev:"));
    json_put_number(stats, "rounds", number_after(bench->extra, "rounds:"));
    json_array_append_new(output->rows,
                          json_pack("{ss so}", "fullname", bench->name, "stats", stats));
}

/* The mode is not stored, and three modes give times. JMH sorts by mode, so all three can be named;
 * two get labels that match no result, since a wrong match would compare unlike things. */
static void label_time_modes(Output *output, const char *name, json_t *row)
{
    static const char *const modes[] = { "avgt", "sample", "ss" };
    if (!json_object_get(output->timed, name))
        json_object_set_new(output->timed, name, json_array());
    json_t *rows = json_object_get(output->timed, name);
    json_array_append(rows, row);
    size_t count = json_array_size(rows);
    for (size_t i = count > G_N_ELEMENTS(modes) ? count - 1 : 0; i < count; i++) {
        g_autofree char *label = g_strdup_printf("mode %zu", i + 1);
        bool known = count == 1 || count == G_N_ELEMENTS(modes);
        json_put_text(json_array_get(rows, i), "mode", known ? modes[i] : label);
    }
}

/* The name is `METHOD[ ( {"PARAMETER":"VALUE"} )]`. */
static void restore_jmh(Output *output, const Bench *bench)
{
    const char *parameters = strstr(bench->name, " ( {");
    size_t length = parameters ? (size_t)(parameters - bench->name) : strlen(bench->name);
    json_t *row = json_pack("{ss% ss s{sf ss}}", "benchmark", bench->name, length, "mode", "thrpt",
                            "primaryMetric", "score", bench->value, "scoreUnit", bench->unit);
    if (parameters)
        json_object_set_new(row, "params",
                            json_loads(strchr(parameters, '{'), JSON_DISABLE_EOF_CHECK, NULL));
    json_put_number(row, "threads", number_after(bench->extra, "threads:"));
    if (quantity_is_time(quantity_of_unit(bench->unit)))
        label_time_modes(output, bench->name, row);
    json_array_append_new(output->rows, row);
}

static void restore_custom(Output *output, const Bench *bench)
{
    json_array_append_new(output->rows, json_pack("{ss sf ss}", "name", bench->name, "value",
                                                  bench->value, "unit", bench->unit));
}

static const Tool tools[] = {
    { "cargo", restore_cargo, .text_format = &format_libtest },
    { "go", restore_go, .text_format = &format_go },
    { "googlecpp", restore_google_benchmark, .json_format = &format_google_benchmark,
      .rows_key = "benchmarks" },
    { "pytest", restore_pytest, .json_format = &format_pytest, .rows_key = "benchmarks" },
    { "jmh", restore_jmh, .json_format = &format_jmh },
    { "customSmallerIsBetter", restore_custom, .json_format = &format_custom,
      .better = BETTER_LOWER },
    { "customBiggerIsBetter", restore_custom, .json_format = &format_custom,
      .better = BETTER_HIGHER },
    /* benchgate has no reader for these, so their results go on as custom JSON. */
    { "benchmarkjs", restore_custom, .json_format = &format_custom, .better = BETTER_HIGHER },
    { "benchmarkdotnet", restore_custom, .json_format = &format_custom, .better = BETTER_LOWER },
    { "benchmarkluau", restore_custom, .json_format = &format_custom, .better = BETTER_LOWER },
    { "catch2", restore_custom, .json_format = &format_custom, .better = BETTER_LOWER },
    { "julia", restore_custom, .json_format = &format_custom, .better = BETTER_LOWER },
    /* Any other, such as those of the action's forks. */
    { NULL, restore_custom, .json_format = &format_custom },
};

static const Tool *find_tool(const char *name)
{
    const Tool *tool = tools;
    while (tool->name && g_strcmp0(tool->name, name) != 0)
        tool++;
    return tool;
}

static const char *text_or_empty(const json_t *row, const char *key)
{
    const char *text = json_string_value(json_object_get(row, key));
    return text ? text : "";
}

static void restore_row(Collector *collector, const json_t *row, void *data)
{
    Output *output = data;
    Bench bench = { .name = text_or_empty(row, "name"),
                    .unit = text_or_empty(row, "unit"),
                    .range = text_or_empty(row, "range"),
                    .extra = text_or_empty(row, "extra"),
                    .value = documents_number(collector, row, "value") };
    /* The action stores whatever it was given, and an old gap is no reason to refuse the rest. */
    if (*bench.name && isfinite(bench.value))
        output->tool->restore(output, &bench);
}

static void read_output(Collector *collector, const Output *output)
{
    const Tool *tool = output->tool;
    if (tool->text_format) {
        Lines lines = { .text = output->text->str };
        collector->harness = tool->text_format->harness;
        tool->text_format->read(collector, &lines);
        return;
    }
    g_autoptr(json_t) document = tool->rows_key ? json_pack("{sO}", tool->rows_key, output->rows)
                                                : json_incref(output->rows);
    collector->harness = tool->json_format->harness;
    tool->json_format->read(collector, document);
}

Run *data_js_read_benches(const json_t *entry, Better better, GError **error)
{
    const Tool *tool = find_tool(text_or_empty(entry, "tool"));
    g_autoptr(Collector) collector =
        collector_new(tool->better != BETTER_UNKNOWN ? tool->better : better);
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(json_t) rows = json_array();
    g_autoptr(json_t) timed = json_object();
    Output output = { .tool = tool, .text = text, .rows = rows, .timed = timed };
    documents_each_row(collector, json_get_array(entry, "benches", &collector->error), "benches",
                       restore_row, &output);
    g_free(output.whole_line_of);
    read_output(collector, &output);

    Run *run = collector_finish(collector);
    if (run)
        g_ptr_array_set_size(run->failures, 0);
    else
        g_propagate_error(error, g_steal_pointer(&collector->error));
    return run;
}
