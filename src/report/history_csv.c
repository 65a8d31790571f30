#include <math.h>
#include <string.h>

#include "report/history_views.h"
#include "util/text.h"
#include "util/units.h"

#define HEADER "timestamp,commit,testbed,benchmark,metric,unit,mean,sd,count,status,dirty,subject\n"

/* A spreadsheet runs a cell that starts with one of these, quoted or not. */
#define FORMULA_SIGNS "=+-@"

static void append_text(GString *row, const char *text, char end)
{
    g_autoptr(GString) cell = g_string_new(NULL);
    g_autofree char *line = text_one_line(text ? text : "");
    /* Where the list separator is a semicolon, a cell starts after each of those too. */
    bool at_start = true;
    for (const char *at = line; *at; at++) {
        if (at_start && strchr(FORMULA_SIGNS, *at))
            g_string_append_c(cell, '\'');
        at_start = *at == ';' || (at_start && (*at == ' ' || *at == '"'));
        g_string_append_c(cell, *at);
    }
    g_string_replace(cell, "\"", "\"\"", 0);
    const char *quote = strpbrk(cell->str, "\",;") ? "\"" : "";
    g_string_append_printf(row, "%s%s%s%c", quote, cell->str, quote, end);
}

static void append_number(GString *row, double number)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    if (isfinite(number))
        g_string_append(row, g_ascii_formatd(digits, sizeof digits, "%.15g", number));
    g_string_append_c(row, ',');
}

static void append_row(GString *csv, const Run *run, const char *benchmark, const Metric *metric)
{
    const char *labels[] = { run->timestamp, run->commit,  run_testbed(run),
                             benchmark,      metric->name, metric->unit };
    for (size_t i = 0; i < G_N_ELEMENTS(labels); i++)
        append_text(csv, labels[i], ',');
    append_number(csv, metric->mean);
    append_number(csv, metric->sd);
    append_number(csv, metric->count ? (double)metric->count : NAN);
    append_text(csv, metric->status == STATUS_NONE ? NULL : status_names[metric->status], ',');
    append_text(csv, run->dirty ? "true" : "false", ',');
    append_text(csv, run->subject, '\n');
}

static void append_benchmark(GString *csv, const Run *run, const Benchmark *benchmark)
{
    for (size_t i = 0; i < benchmark->metric_count; i++)
        append_row(csv, run, benchmark->name, &benchmark->metrics[i]);
    for (size_t i = 0; i < benchmark->pass_count; i++) {
        const Pass *pass = &benchmark->passes[i];
        g_autofree char *name = g_strconcat("pass:", pass->name, NULL);
        Metric time = { .name = name, .unit = UNIT_MS, .mean = pass->mean_ms, .sd = pass->std_ms };
        append_row(csv, run, benchmark->name, &time);
    }
}

char *history_csv_render(const History *history)
{
    GString *csv = g_string_new(HEADER);
    for (guint i = 0; i < history->runs->len; i++) {
        const Run *run = history->runs->pdata[i];
        for (guint j = 0; j < run->benchmarks->len; j++)
            append_benchmark(csv, run, run->benchmarks->pdata[j]);
    }
    return g_string_free(csv, FALSE);
}
