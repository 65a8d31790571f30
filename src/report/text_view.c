/* A verdict for the terminal. It ends with the headline, where the eye rests. */
#include "report/views.h"
#include "util/text.h"

static void append_indented(GString *out, const char *indent, const char *text)
{
    g_autofree char *printable = text_printable(text);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(printable), "\n", 0);
    for (char **line = lines; *line; line++)
        g_string_append_printf(out, "%s%s\n", indent, *line);
}

static void end_paragraph(GString *out)
{
    if (out->len > 0 && !g_str_has_suffix(out->str, "\n\n"))
        g_string_append_c(out, '\n');
}

char *report_failure_text(const Failure *failure)
{
    g_autofree char *name = text_one_line(failure->name);
    g_autofree char *cause = text_one_line(failure->cause);
    GString *out = g_string_new(NULL);
    g_string_printf(out, "Could not measure %s: %s\n", name, cause);
    if (failure->command)
        append_indented(out, "  $ ", failure->command);
    if (failure->output)
        append_indented(out, "  | ", failure->output);
    return g_string_free(out, FALSE);
}

static bool needs_a_reason(const Result *result)
{
    bool undecided = result->status == STATUS_INCONCLUSIVE || result->status == STATUS_NEW;
    return undecided && (result->gated || result->undirected) && result->note;
}

/* "  new (parse and 3 more): no earlier run has it" */
static void append_reason(GString *out, const Verdict *verdict, const Result *first)
{
    g_autoptr(GHashTable) names = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < verdict->results->len; i++) {
        const Result *result = verdict->results->pdata[i];
        if (needs_a_reason(result) && g_str_equal(result->note, first->note))
            g_hash_table_add(names, (void *)result->name);
    }
    g_autofree char *name = text_one_line(first->name), *note = text_one_line(first->note);
    g_string_append_printf(out, "  %s (%s", status_names[first->status], name);
    if (g_hash_table_size(names) > 1)
        g_string_append_printf(out, " and %u more", g_hash_table_size(names) - 1);
    g_string_append_printf(out, "): %s\n", note);
}

/* Undecided results often share one reason, which is then given once. */
static void append_reasons(GString *out, const Verdict *verdict)
{
    enum { MOST_REASONS = 5 };
    g_autoptr(GHashTable) given = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < verdict->results->len; i++) {
        const Result *result = verdict->results->pdata[i];
        if (needs_a_reason(result) && g_hash_table_add(given, result->note) &&
            g_hash_table_size(given) <= MOST_REASONS)
            append_reason(out, verdict, result);
    }
    if (g_hash_table_size(given) > MOST_REASONS)
        g_string_append(out, "  --format markdown gives the reason for every result\n");
}

static void append_explanations(GString *out, const Verdict *verdict)
{
    for (guint i = 0; i < verdict->results->len; i++) {
        const Result *result = verdict->results->pdata[i];
        if (result_is_news(result) && (result->passes->len > 0 || result->note)) {
            g_autofree char *sentence = report_result_sentence(result);
            g_string_append_printf(out, "  - %s\n", sentence);
        }
    }
}

static void append_results(GString *out, const Verdict *verdict, bool news, bool colour)
{
    g_autoptr(Table) table = result_table(verdict, news, false);
    table_append_text(table, colour, out);
    (news ? append_explanations : append_reasons)(out, verdict);
    end_paragraph(out);
}

static void append_headline(GString *out, const Verdict *verdict, bool colour)
{
    static const Colour colours[] = { COLOUR_GREEN, COLOUR_YELLOW, COLOUR_RED, COLOUR_RED };
    Outcome outcome = verdict_outcome(verdict);
    g_autofree char *label = g_ascii_strup(outcome_names[outcome], -1);
    g_autofree char *headline = report_headline(verdict);
    colour_append(out, label, colours[outcome], colour);
    g_string_append_printf(out, "  %s\n", headline);
}

char *report_text(const Verdict *verdict, const ReportOptions *options)
{
    GString *out = g_string_new(NULL);
    g_autofree char *subject = phrase_subject(verdict, text_one_line);
    append_indented(out, "", subject);
    end_paragraph(out);
    append_results(out, verdict, false, options->colour);
    append_results(out, verdict, true, options->colour);
    for (guint i = 0; i < verdict->open->len; i++) {
        g_autofree char *sentence = report_finding_sentence(verdict->open->pdata[i]);
        g_string_append_printf(out, "Open: %s\n", sentence);
    }
    end_paragraph(out);
    for (guint i = 0; i < verdict->failures->len; i++) {
        g_autofree char *failure = report_failure_text(verdict->failures->pdata[i]);
        g_string_append_printf(out, "%s\n", failure);
    }
    if (verdict->error)
        append_indented(out, "", verdict->error);
    for (guint i = 0; i < verdict->notes->len; i++)
        append_indented(out, "", verdict->notes->pdata[i]);
    end_paragraph(out);
    append_headline(out, verdict, options->colour);
    return g_string_free(out, FALSE);
}
