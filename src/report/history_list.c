#include <string.h>

#include "model/run_json.h"
#include "report/history_views.h"
#include "report/table.h"
#include "util/text.h"

enum { SUBJECT_BYTES = 60 };

static const TableColumn run_columns[] = {
    { .title = "Date" },
    { .title = "Commit", .literal = true },
    { .title = "Testbed", .literal = true },
    { .title = "Benchmarks", .numeric = true },
    { .title = "Verdict" },
    { .title = "Subject", .literal = true },
};

static const TableColumn acceptance_columns[] = {
    { .title = "Accepted" },
    { .title = "Commit", .literal = true },
    { .title = "Testbed", .literal = true },
    { .title = "Benchmark", .literal = true },
    { .title = "By", .literal = true },
    { .title = "Reason", .literal = true },
};

static bool has_status(const Run *run, Status status)
{
    for (guint i = 0; i < run->benchmarks->len; i++) {
        const Benchmark *benchmark = run->benchmarks->pdata[i];
        for (size_t j = 0; benchmark->gated && j < benchmark->metric_count; j++)
            if (benchmark->metrics[j].status == status && !benchmark->metrics[j].informative)
                return true;
    }
    return false;
}

static const char *verdict_of(const Run *run)
{
    if (run_failed(run))
        return "fail";
    if (run->failures->len)
        return "error";
    if (has_status(run, STATUS_ACCEPTED))
        return status_names[STATUS_ACCEPTED];
    if (has_status(run, STATUS_INHERITED))
        return status_names[STATUS_INHERITED];
    return run->imported ? "imported" : "pass";
}

static void add_commit(Table *table, const char *commit)
{
    table_take(table, commit ? text_short_commit(commit) : NULL);
}

static Table *runs_table(const History *history)
{
    Table *table = table_new(run_columns, G_N_ELEMENTS(run_columns));
    for (guint i = 0; i < history->runs->len; i++) {
        const Run *run = history->runs->pdata[i];
        table_add(table, run->timestamp);
        add_commit(table, run->commit);
        table_add(table, run_testbed(run));
        table_take(table, g_strdup_printf("%u", run->benchmarks->len));
        table_take(table, g_strconcat(verdict_of(run), run->dirty ? " (dirty)" : "", NULL));
        table_colour(table, run_failed(run) ? COLOUR_RED : COLOUR_NONE);
        table_take(table, run->subject ? text_shorten(run->subject, SUBJECT_BYTES) : NULL);
    }
    return table;
}

static Table *acceptances_table(const GPtrArray *acceptances)
{
    Table *table = table_new(acceptance_columns, G_N_ELEMENTS(acceptance_columns));
    for (guint i = 0; i < acceptances->len; i++) {
        const Acceptance *acceptance = acceptances->pdata[i];
        table_add(table, acceptance->timestamp);
        add_commit(table, acceptance->commit);
        table_add(table, acceptance->testbed);
        table_add(table, acceptance->benchmark ? acceptance->benchmark : "*");
        table_add(table, acceptance->author);
        table_add(table, acceptance->reason);
    }
    return table;
}

static json_t *run_summary(const Run *run)
{
    return json_pack("{so so so so si ss sb}", "timestamp", json_text(run->timestamp), "commit",
                     json_text(run->commit), "subject", json_text(run->subject), "testbed",
                     json_text(run_testbed(run)), "benchmarks", run->benchmarks->len, "verdict",
                     verdict_of(run), "dirty", run->dirty);
}

/* Takes `table`. */
static void append_table(GString *text, Table *table, ReportFormat format, bool colour)
{
    if (text->len)
        g_string_append_c(text, '\n');
    if (format == REPORT_MARKDOWN)
        table_append_markdown(table, G_MAXSSIZE, text);
    else
        table_append_text(table, colour, text);
    table_free(table);
}

char *history_list_render(const History *history, ReportFormat format, bool colour)
{
    g_autoptr(GPtrArray) acceptances = g_ptr_array_new();
    for (guint i = 0; i < history->runs->len; i++)
        g_ptr_array_extend(acceptances, ((Run *)history->runs->pdata[i])->acceptances, NULL, NULL);
    g_ptr_array_extend(acceptances, history->acceptances, NULL, NULL);

    if (format == REPORT_JSON) {
        g_autoptr(json_t) object = json_object();
        json_put_list(object, "runs", history->runs, (JsonWriter)run_summary);
        json_put_list(object, "acceptances", acceptances, (JsonWriter)acceptance_to_json);
        return json_to_text(object, true);
    }
    GString *text = g_string_new(NULL);
    if (history->runs->len)
        append_table(text, runs_table(history), format, colour);
    if (acceptances->len)
        append_table(text, acceptances_table(acceptances), format, colour);
    return g_string_free(text, FALSE);
}
