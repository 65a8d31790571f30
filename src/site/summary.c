/* The top of the page: are we slower, where, and since which commit? */
#include "report/report.h"
#include "site/links.h"
#include "site/markup.h"
#include "site/parts.h"
#include "util/units.h"

/* More than this would push the table off the first screen, so the rest is folded. */
enum { FINDINGS_UNFOLDED = 3 };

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
    markup_printf(out, "<h2 class=\"headline status %s\">%s</h2>", tone_names[health->tone],
                  health->headline);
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
    markup_printf(out, "%s %s</p>\n", run->dirty ? " with uncommitted changes" : "",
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

static void append_finding(GString *out, const Page *page, const Finding *finding)
{
    bool is_drift = finding->kind == FINDING_DRIFT;
    g_autofree char *change = units_format_change(finding->change);
    g_string_append(out, "<li>");
    benchmark_link(out, finding->name, finding->metric);
    markup_printf(out, " %s <strong class=\"%s\">%s</strong> <span class=\"subject\">",
                  finding->metric, tone_names[is_drift ? TONE_WARNING : TONE_BAD], change);
    if (finding->to) {
        g_string_append(out, is_drift ? "over " : finding->from ? "in " : "since ");
        links_append_range(out, page->repository_url, finding->from, finding->to);
        const char *subject = is_drift ? NULL : subject_of(page->section->board, finding->to);
        if (subject)
            markup_printf(out, " %s", subject);
    }
    g_string_append(out, "</span></li>\n");
}

static void append_findings(GString *out, const Page *page, bool drift, const char *if_none)
{
    const GPtrArray *open = page->section->board->verdict->open;
    g_autoptr(GPtrArray) findings = g_ptr_array_new();
    for (guint i = 0; i < open->len; i++)
        if ((((const Finding *)open->pdata[i])->kind == FINDING_DRIFT) == drift)
            g_ptr_array_add(findings, open->pdata[i]);
    if (findings->len == 0) {
        markup_printf(out, "<p>None</p><p class=\"subject\">%s</p>\n", if_none);
        return;
    }
    g_string_append(out, "<ul>\n");
    for (guint i = 0; i < findings->len; i++) {
        if (i == FINDINGS_UNFOLDED)
            markup_printf(out, "</ul><details><summary>%u more</summary><ul>\n", findings->len - i);
        append_finding(out, page, findings->pdata[i]);
    }
    g_string_append(out, findings->len > FINDINGS_UNFOLDED ? "</ul></details>\n" : "</ul>\n");
}

void summary_regressions(GString *out, const Page *page)
{
    append_findings(out, page, false, "A slowdown stays here until fixed or accepted.");
}

void summary_drift(GString *out, const Page *page)
{
    append_findings(out, page, true, "Creep that no one commit explains shows here.");
}
