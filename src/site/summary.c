/* The top of the page: are we slower, where, and since which commit? */
#include "report/report.h"
#include "site/links.h"
#include "site/markup.h"
#include "site/parts.h"
#include "util/text.h"
#include "util/units.h"

/* More than this would push the table off the first screen, so the rest is folded. */
enum { RANGES_UNFOLDED = 3 };

static const struct {
    const char *word;
    Tone tone;
} outcome_styles[] = {
    [OUTCOME_PASS] = { "Passed", TONE_GOOD },
    [OUTCOME_INCONCLUSIVE] = { "Inconclusive", TONE_QUIET },
    [OUTCOME_FAIL] = { "Failed", TONE_BAD },
    [OUTCOME_ERROR] = { "Error", TONE_BAD },
};

void summary_headline(GString *out, const Page *page)
{
    const Health *health = page->section->health;
    markup_printf(out, "<h2 class=\"headline status %s\">%s", tone_names[health->tone],
                  health->headline);
    if (page->sections->len > 1)
        markup_printf(out, " <span class=\"quiet\">on %s</span>", page->section->board->testbed);
    g_string_append(out, "</h2>");
}

void summary_verdict(GString *out, const Page *page)
{
    const Board *board = page->section->board;
    const Run *run = board_run(board, board->run_count - 1);
    Outcome outcome = verdict_outcome(board->verdict);
    g_autofree char *headline = report_headline(board->verdict);
    markup_printf(out, "<p><strong class=\"status %s\">%s</strong> %s</p>\n<p class=\"subject\">",
                  tone_names[outcome_styles[outcome].tone], outcome_styles[outcome].word, headline);
    if (run->commit)
        links_append_commit(out, page->repository_url, run->commit);
    markup_printf(out, "%s %s</p>\n", run->dirty ? "* (uncommitted changes)" : "",
                  run->subject ? run->subject : "");
    g_autofree char *date = board_run_date(board, board->run_count - 1);
    markup_printf(out, "<p class=\"subject\">%s%s%s</p>\n", date, *date && run->cpu ? " · " : "",
                  run->cpu ? run->cpu : "");
}

static const char *subject_of(const Board *board, const char *commit)
{
    for (size_t i = 0; i < board->run_count; i++)
        if (run_same_commit(board_run(board, i)->commit, commit))
            return board_run(board, i)->subject;
    return NULL;
}

static void append_finding(GString *out, const Finding *finding)
{
    g_autofree char *change = units_format_change(finding->change);
    benchmark_link(out, finding->name, finding->metric);
    markup_printf(out, " %s <strong class=\"%s\">%s</strong> ", finding->metric,
                  tone_names[finding->kind == FINDING_DRIFT ? TONE_WARNING : TONE_BAD], change);
}

static void append_commits(GString *out, const Page *page, const Finding *finding)
{
    if (!finding->to)
        return;
    bool is_drift = finding->kind == FINDING_DRIFT;
    const char *subject = is_drift ? NULL : subject_of(page->section->board, finding->to);
    markup_printf(out, "<span class=\"subject\">%s ",
                  is_drift        ? "over"
                  : finding->from ? "in"
                                  : "since");
    links_append_range(out, page->repository_url, finding->from, finding->to);
    markup_printf(out, " %s</span>", subject ? subject : "");
}

/* One commit often slows many benchmarks, so a range shows its worst and folds the others. */
static void append_range(GString *out, const Page *page, const GPtrArray *findings)
{
    g_string_append(out, "<li>");
    append_finding(out, findings->pdata[0]);
    if (findings->len > 1) {
        markup_printf(out, "<details><summary>and %u more</summary>", findings->len - 1);
        for (guint i = 1; i < findings->len; i++) {
            g_string_append(out, "<p>");
            append_finding(out, findings->pdata[i]);
            g_string_append(out, "</p>\n");
        }
        g_string_append(out, "</details>");
    }
    append_commits(out, page, findings->pdata[0]);
    g_string_append(out, "</li>\n");
}

/* Returns an array of Findings for each range of commits: the drifts, or else all the others. */
static GPtrArray *group_by_range(const GPtrArray *open, bool drift)
{
    GPtrArray *ranges = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) range_of = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < open->len; i++) {
        Finding *finding = open->pdata[i];
        if ((finding->kind == FINDING_DRIFT) != drift)
            continue;
        g_autofree char *key =
            g_strconcat(finding->from ? finding->from : "", "..", finding->to, NULL);
        GPtrArray *range = g_hash_table_lookup(range_of, key);
        if (!range) {
            range = g_ptr_array_new();
            g_ptr_array_add(ranges, range);
            g_hash_table_insert(range_of, g_steal_pointer(&key), range);
        }
        g_ptr_array_add(range, finding);
    }
    return ranges;
}

static void append_findings(GString *out, const Page *page, bool drift, const char *if_none)
{
    g_autoptr(GPtrArray) ranges = group_by_range(page->section->board->verdict->open, drift);
    if (ranges->len == 0) {
        markup_printf(out, "<p>None</p><p class=\"subject\">%s</p>\n", if_none);
        return;
    }
    g_string_append(out, "<ul>\n");
    for (guint i = 0; i < ranges->len; i++) {
        if (i == RANGES_UNFOLDED)
            markup_printf(out, "</ul><details><summary>%u more range%s of commits</summary><ul>\n",
                          ranges->len - i, text_plural(ranges->len - i));
        append_range(out, page, ranges->pdata[i]);
    }
    g_string_append(out, ranges->len > RANGES_UNFOLDED ? "</ul></details>\n" : "</ul>\n");
}

void summary_regressions(GString *out, const Page *page)
{
    append_findings(out, page, false, "A slowdown stays here until fixed or accepted.");
}

void summary_drift(GString *out, const Page *page)
{
    append_findings(out, page, true, "Creep that no one commit explains shows here.");
}
