#include "report/run_table.h"

#include <math.h>

#include "model/run_json.h"
#include "report/markdown.h"
#include "report/table.h"
#include "util/units.h"

/* These have a column each; a harness's other metrics share the last but one. */
static const char *const usual_metrics[] = { METRIC_TIME, METRIC_CPU,     METRIC_MEMORY,
                                             METRIC_SIZE, METRIC_RUNTIME, METRIC_INSTRUCTIONS,
                                             NULL };

static const TableColumn columns[] = {
    { .title = "Benchmark", .literal = true },    { .title = "Samples", .numeric = true },
    { .title = "Time", .numeric = true },         { .title = "±", .numeric = true },
    { .title = "CPU", .numeric = true },          { .title = "Memory", .numeric = true },
    { .title = "Size", .numeric = true },         { .title = "Run time", .numeric = true },
    { .title = "Instructions", .numeric = true }, { .title = "Other", .literal = true },
    { .title = "Longest pass", .literal = true },
};

static char *format_mean(const Metric *metric)
{
    if (!metric)
        return NULL;
    return units_format(metric->mean,
                        g_str_equal(metric->name, METRIC_INSTRUCTIONS) ? "" : metric->unit);
}

static char *format_spread(const Metric *metric)
{
    double percent = metric ? 100 * metric->sd / metric->mean : NAN;
    return isfinite(percent) ? g_strdup_printf("%.1f%%", percent) : NULL;
}

static char *format_other_metrics(const Benchmark *benchmark)
{
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < benchmark->metric_count; i++) {
        const Metric *metric = &benchmark->metrics[i];
        if (g_strv_contains(usual_metrics, metric->name))
            continue;
        g_autofree char *mean = format_mean(metric);
        g_string_append(text, text->len > 0 ? ", " : "");
        /* Many are named after their unit, as in "3 allocs/op". */
        if (!g_str_equal(metric->name, metric->unit))
            g_string_append_printf(text, "%s ", metric->name);
        g_string_append(text, mean);
    }
    return g_string_free(text, text->len == 0);
}

static char *format_longest_pass(const Benchmark *benchmark)
{
    const Pass *longest = NULL;
    double longest_ms = 0;
    for (size_t i = 0; i < benchmark->pass_count; i++) {
        double self_ms = benchmark_pass_self_ms(benchmark, &benchmark->passes[i]);
        if (self_ms > longest_ms) {
            longest = &benchmark->passes[i];
            longest_ms = self_ms;
        }
    }
    g_autofree char *time = units_format(longest_ms, UNIT_MS);
    return longest ? g_strdup_printf("%s %s", longest->name, time) : NULL;
}

static void add_row(Table *table, const Benchmark *benchmark)
{
    const Metric *time = benchmark_find_metric(benchmark, METRIC_TIME);
    const Metric *counted = time ? time : benchmark->metrics;
    table_add(table, benchmark->name);
    table_take(table, counted ? g_strdup_printf("%zu", counted->count) : NULL);
    table_take(table, format_mean(time));
    table_take(table, format_spread(time));
    table_colour(table, COLOUR_DIM);
    for (const char *const *name = usual_metrics + 1; *name; name++)
        table_take(table, format_mean(benchmark_find_metric(benchmark, *name)));
    table_take(table, format_other_metrics(benchmark));
    table_take(table, format_longest_pass(benchmark));
}

char *run_table_render(const Run *run, ReportFormat format, bool colour)
{
    if (format == REPORT_JSON) {
        g_autoptr(json_t) document = run_to_json(run);
        return json_to_text(document, true);
    }

    g_autoptr(Table) table = table_new(columns, G_N_ELEMENTS(columns));
    for (size_t i = 0; i < run->benchmarks->len; i++)
        add_row(table, run->benchmarks->pdata[i]);
    GString *out = g_string_new(NULL);
    if (run->benchmarks->len > 0 && format == REPORT_MARKDOWN)
        table_append_markdown(table, G_MAXSIZE, out);
    else if (run->benchmarks->len > 0)
        table_append_text(table, colour, out);

    for (size_t i = 0; i < run->failures->len; i++) {
        g_autofree char *text = report_failure_text(run->failures->pdata[i]);
        g_autofree char *block = format == REPORT_MARKDOWN ? markdown_block(text) : NULL;
        g_string_append_printf(out, "%s%s", out->len > 0 ? "\n" : "", block ? block : text);
    }
    return g_string_free(out, FALSE);
}
