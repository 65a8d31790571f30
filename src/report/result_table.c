/* The table of results that the text and Markdown views both show. */
#include <math.h>

#include "report/views.h"
#include "util/units.h"

static const TableColumn columns[] = {
    { .title = "Benchmark", .literal = true },
    { .title = "Metric" },
    { .title = "Baseline", .numeric = true },
    { .title = "Candidate", .numeric = true },
    { .title = "Change", .numeric = true },
    { .title = "Interval", .numeric = true },
    { .title = "Detectable", .numeric = true },
    { .title = "Status" },
    { .title = "Trend" },
    { .title = "Why" },
};

bool result_is_news(const Result *result)
{
    return result->status <= STATUS_IMPROVED || result->status == STATUS_MISSING;
}

static char *sparkline(const GArray *trend)
{
    enum { MOST_BARS = 12, FEWEST_BARS = 3 };
    static const char *const bars[] = { "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█" };
    size_t count = MIN(trend->len, MOST_BARS);
    if (count < FEWEST_BARS)
        return NULL;
    const double *values = &g_array_index(trend, double, trend->len - count);
    double least = INFINITY, most = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        least = fmin(least, values[i]);
        most = fmax(most, values[i]);
    }
    GString *line = g_string_new(NULL);
    for (size_t i = 0; i < count; i++) {
        double height = (values[i] - least) / (most - least);
        size_t bar = isfinite(height) ? (size_t)round(height * (G_N_ELEMENTS(bars) - 1)) : 0;
        g_string_append(line, bars[bar]);
    }
    return g_string_free(line, FALSE);
}

static char *interval(const Result *result)
{
    if (!isfinite(result->low) || !(result->low < result->high))
        return NULL;
    g_autofree char *low = units_format_change(result->low);
    g_autofree char *high = units_format_change(result->high);
    return g_strconcat(low, " to ", high, NULL);
}

static char *status_label(const Result *result)
{
    bool is_excused = !result->gated && result->status == STATUS_REGRESSED;
    const char *remark = is_excused                            ? " (not gated)"
                         : result->evidence == EVIDENCE_PAIRED ? " (paired)"
                                                               : "";
    return g_strconcat(status_names[result->status], remark, NULL);
}

static Colour status_colour(const Result *result)
{
    if (result->status == STATUS_REGRESSED && result->gated)
        return COLOUR_RED;
    if (result->status == STATUS_IMPROVED)
        return COLOUR_GREEN;
    return result->status <= STATUS_MISSING ? COLOUR_YELLOW : COLOUR_NONE;
}

static char *explanation(const Result *result)
{
    g_autofree char *passes = phrase_passes(result);
    if (passes && result->note)
        return g_strconcat(passes, "; ", result->note, NULL);
    return g_strdup(passes ? passes : result->note);
}

static void add_row(Table *table, const Result *result, bool explained)
{
    bool news = result_is_news(result);
    table_add(table, result->name);
    table_add(table, result->metric);
    table_take(table,
               isnan(result->baseline) ? NULL : units_format(result->baseline, result->unit));
    table_take(table, units_format(result->candidate, result->unit));
    table_take(table, isfinite(result->change) ? units_format_change(result->change) : NULL);
    table_colour(table, status_colour(result));
    table_take(table, interval(result));
    table_take(table, !news && isfinite(result->detectable)
                          ? g_strdup_printf("%.1f%%", 100 * fabs(result->detectable))
                          : NULL);
    table_take(table, status_label(result));
    table_colour(table, status_colour(result));
    table_take(table, news ? sparkline(result->trend) : NULL);
    table_take(table, explained ? explanation(result) : NULL);
}

Table *result_table(const Verdict *verdict, bool news, bool explained)
{
    Table *table = table_new(columns, G_N_ELEMENTS(columns));
    for (guint i = 0; i < verdict->results->len; i++)
        if (result_is_news(verdict->results->pdata[i]) == news)
            add_row(table, verdict->results->pdata[i], explained);
    return table;
}
