#include "report/replay.h"

#include <math.h>

#include "judge/replay.h"
#include "report/markdown.h"
#include "report/table.h"
#include "util/json.h"
#include "util/text.h"
#include "util/units.h"

static Table *sensitivity_table(const Replay *replay)
{
    static const TableColumn columns[] = {
        { .title = "Benchmark", .literal = true },
        { .title = "Metric" },
        { .title = "Smallest detectable slowdown", .numeric = true },
        { .title = "Alarms", .numeric = true },
    };
    Table *table = table_new(columns, G_N_ELEMENTS(columns));
    for (guint i = 0; i < replay->sensitivities->len; i++) {
        const Sensitivity *row = &g_array_index(replay->sensitivities, Sensitivity, i);
        table_add(table, row->name);
        table_add(table, row->metric);
        table_take(table, isfinite(row->detectable)
                              ? g_strdup_printf("%.1f%%", 100 * row->detectable)
                              : g_strdup(isnan(row->detectable) ? "too few runs" : "any"));
        table_take(table, g_strdup_printf("%zu", row->alarms));
    }
    return table;
}

static Table *alarm_table(const Replay *replay)
{
    static const TableColumn columns[] = {
        { .title = "Run", .numeric = true },
        { .title = "Commit", .literal = true },
        { .title = "Worst", .literal = true },
        { .title = "Metric" },
        { .title = "Change", .numeric = true },
        { .title = "Regressions", .numeric = true },
        { .title = "Afterwards" },
    };
    static const char *const sequels[] = {
        [SEQUEL_LASTED] = "it lasted",
        [SEQUEL_UNKNOWN] = "not known",
        [SEQUEL_VANISHED] = "false: gone in the next run",
        [SEQUEL_SAME_CODE] = "false: same commit as the run before",
    };
    Table *table = table_new(columns, G_N_ELEMENTS(columns));
    for (guint i = 0; i < replay->alarms->len; i++) {
        const ReplayAlarm *alarm = &g_array_index(replay->alarms, ReplayAlarm, i);
        table_take(table, g_strdup_printf("%zu", alarm->index + 1));
        table_take(table, alarm->run->commit ? text_short_commit(alarm->run->commit) : NULL);
        table_add(table, alarm->name);
        table_add(table, alarm->metric);
        table_take(table, units_format_change(alarm->change));
        table_take(table, g_strdup_printf("%zu", alarm->regressions));
        table_add(table, sequels[alarm->sequel]);
        table_colour(table, alarm->sequel >= SEQUEL_VANISHED ? COLOUR_YELLOW : COLOUR_NONE);
    }
    return table;
}

static void append_table(GString *out, Table *table, ReportFormat format, bool colour)
{
    if (format == REPORT_MARKDOWN)
        table_append_markdown(table, G_MAXSIZE, out);
    else
        table_append_text(table, colour, out);
    g_string_append_c(out, '\n');
    table_free(table);
}

static void append_replay(GString *out, const Replay *replay, ReportFormat format, bool colour)
{
    g_autofree char *testbed =
        (format == REPORT_MARKDOWN ? markdown_code : text_one_line)(replay->testbed);
    if (replay->judged == 0) {
        g_string_append_printf(out, "%s: %zu run%s, too few to replay.\n", testbed, replay->runs,
                               text_plural(replay->runs));
        return;
    }
    append_table(out, sensitivity_table(replay), format, colour);
    if (replay->alarms->len > 0)
        append_table(out, alarm_table(replay), format, colour);
    g_string_append_printf(out, "%s: %u alarm%s in %zu judged run%s; %zu false alarm%s (%.1f%%).\n",
                           testbed, replay->alarms->len, text_plural(replay->alarms->len),
                           replay->judged, text_plural(replay->judged), replay->false_alarms,
                           text_plural(replay->false_alarms),
                           100.0 * replay->false_alarms / replay->judged);
}

static json_t *replay_to_json(const void *item)
{
    const Replay *replay = item;
    json_t *alarms = json_array(), *results = json_array();
    for (guint i = 0; i < replay->alarms->len; i++) {
        const ReplayAlarm *alarm = &g_array_index(replay->alarms, ReplayAlarm, i);
        json_array_append_new(
            alarms,
            json_pack("{sI so so so so sI ss}", "run", (json_int_t)alarm->index + 1, "commit",
                      json_text(alarm->run->commit), "name", json_text(alarm->name), "metric",
                      json_text(alarm->metric), "change", json_finite(alarm->change), "regressions",
                      (json_int_t)alarm->regressions, "sequel", sequel_names[alarm->sequel]));
    }
    for (guint i = 0; i < replay->sensitivities->len; i++) {
        const Sensitivity *row = &g_array_index(replay->sensitivities, Sensitivity, i);
        json_array_append_new(results, json_pack("{so so so sI}", "name", json_text(row->name),
                                                 "metric", json_text(row->metric), "detectable",
                                                 json_finite(row->detectable), "alarms",
                                                 (json_int_t)row->alarms));
    }
    return json_pack("{so sI sI sI so so}", "testbed", json_text(replay->testbed), "runs",
                     (json_int_t)replay->runs, "judged", (json_int_t)replay->judged, "false_alarms",
                     (json_int_t)replay->false_alarms, "alarms", alarms, "results", results);
}

char *report_replays(const GPtrArray *replays, ReportFormat format, bool colour)
{
    if (format == REPORT_JSON) {
        g_autoptr(json_t) document = json_object();
        json_put_list(document, "testbeds", replays, replay_to_json);
        return json_to_text(document, true);
    }
    GString *out = g_string_new(NULL);
    for (guint i = 0; i < replays->len; i++) {
        if (i > 0)
            g_string_append_c(out, '\n');
        append_replay(out, replays->pdata[i], format, colour);
    }
    return g_string_free(out, FALSE);
}
