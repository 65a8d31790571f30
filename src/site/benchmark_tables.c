/* The tables of benchmarks. A cell's `data-sort` is the number that the script sorts it by. */
#include <math.h>
#include <string.h>

#include "site/markup.h"
#include "site/parts.h"
#include "util/text.h"
#include "util/units.h"

enum { SPARK_WIDTH = 120, SPARK_HEIGHT = 24, SPARK_MARGIN = 3 };

/* Where a name is longer, the rows give their names a line of their own. */
enum { LONGEST_NAME_IN_COLUMN = 30 };

/* A sparkline spans at least this share of its value, so that steady benchmarks look steady. */
#define SPARK_LEAST_SPAN 0.1

static const char table_head[] =
    "<thead><tr><th scope=\"col\" data-column=\"name\">Benchmark</th>"
    "<th scope=\"col\" class=\"trend\">Trend</th>"
    "<th scope=\"col\" class=\"number latest\" data-column=\"latest\">Latest</th>"
    "<th scope=\"col\" class=\"number\" data-column=\"change\""
    " title=\"The latest run against its baseline, or an open step or drift\">Change</th>"
    "<th scope=\"col\" class=\"number detectable\" data-column=\"detectable\""
    " title=\"The smallest change that this history could have shown\">Detectable</th>"
    "<th scope=\"col\" class=\"state\" data-column=\"status\">Status</th></tr></thead>\n";

static const Tone status_tones[STATUS_UNCHANGED + 1] = {
    [STATUS_REGRESSED] = TONE_BAD,
    [STATUS_INHERITED] = TONE_BAD,
    [STATUS_ACCEPTED] = TONE_WARNING,
    [STATUS_IMPROVED] = TONE_GOOD,
};

void benchmark_link(GString *out, const char *name, const char *metric)
{
    g_string_append(out, "<a class=\"benchmark\" href=\"#benchmark=");
    g_string_append_uri_escaped(out, name, "@/", FALSE);
    g_string_append(out, "&amp;metric=");
    g_string_append_uri_escaped(out, metric, NULL, FALSE);
    markup_printf(out, "\">%s</a>", name);
}

/* Rows go in this order: errors, open slowdowns, then by status, and last those no longer measured.
 */
static int urgency_rank(const Track *track)
{
    if (track->failure)
        return STATUS_REGRESSED - 1;
    if (track->open)
        return STATUS_REGRESSED;
    if (!track->result || track->result->status == STATUS_MISSING)
        return STATUS_UNCHANGED + 1;
    return (int)track->result->status;
}

static int compare_worst_first(const void *pointer, const void *other_pointer)
{
    const Track *track = *(const Track *const *)pointer;
    const Track *other = *(const Track *const *)other_pointer;
    if (urgency_rank(track) != urgency_rank(other))
        return urgency_rank(track) - urgency_rank(other);
    double size = track->open ? fabs(track->open->change) : 0;
    double other_size = other->open ? fabs(other->open->change) : 0;
    return (size < other_size) - (size > other_size);
}

static void append_sparkline(GString *out, const Board *board, const Track *track)
{
    const double *values = board_values(board, track);
    double low = INFINITY, high = -INFINITY;
    for (size_t run = 0; run < board->run_count; run++) {
        low = fmin(low, values[run]);
        high = fmax(high, values[run]);
    }
    double middle = low / 2 + high / 2, span = MAX(high - low, SPARK_LEAST_SPAN * fabs(middle));
    double rise = isnormal(span) ? (SPARK_HEIGHT - 2 * SPARK_MARGIN) / span : 0;
    double stride = (double)(SPARK_WIDTH - 2 * SPARK_MARGIN) / MAX(board->run_count - 1, 1);

    g_string_append_printf(out,
                           "<td class=\"trend\"><svg viewBox=\"0 0 %d %d\" aria-hidden=\"true\">"
                           "<path d=\"",
                           SPARK_WIDTH, SPARK_HEIGHT);
    double x = 0, y = 0;
    const Benchmark *earlier = NULL;
    for (size_t run = 0; run < board->run_count; run++) {
        const Benchmark *benchmark = track->entry->runs[run];
        if (isnan(values[run]))
            continue;
        x = SPARK_WIDTH - SPARK_MARGIN - (board->run_count - 1 - run) * stride;
        y = SPARK_HEIGHT / 2.0 - (values[run] - middle) * rise;
        markup_path(out, earlier && !board_restart_cause(earlier, benchmark) ? 'L' : 'M', x, y);
        earlier = benchmark;
    }
    g_string_append_printf(out, "\"/><circle cx=\"%.1f\" cy=\"%.1f\" r=\"2\"/></svg></td>", x, y);
}

/* Takes over `text`. */
static void append_number(GString *out, const char *css_class, double number, char *text)
{
    g_string_append_printf(out, "<td class=\"number %s\" data-sort=\"", css_class);
    markup_number(out, number);
    markup_printf(out, "\">%s</td>", isfinite(number) ? text : "–");
    g_free(text);
}

static Tone tone_of(const Track *track)
{
    if (track->failure)
        return TONE_BAD;
    if (track->open)
        return track->open->kind == FINDING_DRIFT ? TONE_WARNING : TONE_BAD;
    if (!track->result)
        return TONE_QUIET;
    Tone tone = status_tones[track->result->status];
    return tone == TONE_BAD && !track->result->gated ? TONE_WARNING : tone;
}

/* The baseline follows a missed step or a drift, so the latest result alone would hide it. */
static bool shows_finding(const Track *track)
{
    Status status = track->result ? track->result->status : STATUS_MISSING;
    return track->open && status != STATUS_REGRESSED && status != STATUS_INHERITED;
}

static const char *status_of(const Track *track)
{
    if (track->failure)
        return "error";
    if (shows_finding(track))
        return finding_kind_names[track->open->kind];
    return status_names[track->result ? track->result->status : STATUS_MISSING];
}

static void append_row(GString *out, const Board *board, const Track *track)
{
    const Result *result = track->result;
    const char *tone = tone_names[tone_of(track)];
    const char *note = track->failure ? track->failure->cause : result ? result->note : NULL;
    double latest = board_values(board, track)[board_last_measured(board, track)];
    double change = shows_finding(track) ? track->open->change : result ? result->change : NAN;
    double detectable = result ? fabs(result->detectable) : NAN;

    g_string_append_printf(out, "<tr class=\"%s-row\" data-index=\"%u\"><th scope=\"row\">", tone,
                           track->entry->index);
    benchmark_link(out, track->entry->name, track->timeline->metric);
    g_string_append(out, "</th>");
    append_sparkline(out, board, track);
    append_number(out, "latest", latest, units_format(latest, track->timeline->unit));
    append_number(out, "change", change, units_format_change(change));
    append_number(out, "detectable", detectable,
                  g_strdup_printf("%.*f%%", detectable < 1 ? 1 : 0, 100 * detectable));
    markup_printf(out,
                  "<td class=\"state\" data-sort=\"%d\" title=\"%s\">"
                  "<span class=\"status %s\">%s</span></td></tr>\n",
                  -urgency_rank(track), note ? note : "", tone, status_of(track));
}

static bool has_long_names(const GPtrArray *tracks)
{
    for (guint i = 0; i < tracks->len; i++)
        if (strlen(((const Track *)tracks->pdata[i])->entry->name) > LONGEST_NAME_IN_COLUMN)
            return true;
    return false;
}

static void append_table(GString *out, const Board *board, GPtrArray *tracks, bool unfolded)
{
    const char *metric = ((const Track *)tracks->pdata[0])->timeline->metric;
    g_ptr_array_sort(tracks, compare_worst_first);
    markup_printf(out,
                  "<details class=\"metric\"%s><summary><span>%s</span>, %u benchmark%s</summary>\n"
                  "<table class=\"%s\" aria-label=\"%s\">",
                  unfolded ? " open" : "", metric, tracks->len, text_plural(tracks->len),
                  has_long_names(tracks) ? "long-names" : "", metric);
    g_string_append(out, table_head);
    g_string_append(out, "<tbody>\n");
    for (guint i = 0; i < tracks->len; i++)
        append_row(out, board, tracks->pdata[i]);
    g_string_append(out, "</tbody></table></details>\n");
}

/* Returns an array of Tracks for each metric: time, then the rest as they first appear. */
static GPtrArray *group_by_metric(const Board *board)
{
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) group_of = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < board->entries->len; i++) {
        const Entry *entry = board->entries->pdata[i];
        for (guint j = 0; j < entry->tracks->len; j++) {
            Track *track = entry->tracks->pdata[j];
            const char *metric = track->timeline->metric;
            GPtrArray *group = g_hash_table_lookup(group_of, metric);
            if (!group) {
                group = g_ptr_array_new();
                g_hash_table_insert(group_of, (void *)metric, group);
                g_ptr_array_insert(groups, g_str_equal(metric, METRIC_TIME) ? 0 : -1, group);
            }
            g_ptr_array_add(group, track);
        }
    }
    return groups;
}

void benchmark_tables(GString *out, const Page *page)
{
    g_autoptr(GPtrArray) groups = group_by_metric(page->section->board);
    for (guint i = 0; i < groups->len; i++)
        append_table(out, page->section->board, groups->pdata[i], i == 0);
}
