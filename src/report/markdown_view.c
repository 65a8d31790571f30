/* A verdict for a pull request: the sentence, what changed, the rest folded, and what to do. */
#include <string.h>

#include "report/markdown.h"
#include "report/views.h"
#include "util/text.h"

enum { LONGEST_OUTPUT_BYTES = 2000 };

typedef char *(*ItemView)(const void *item);

static char *view_output(const char *text)
{
    g_autofree char *shown = text_shorten(text, LONGEST_OUTPUT_BYTES);
    return markdown_block(shown);
}

static char *view_failure(const void *item)
{
    g_autofree char *text = report_failure_text(item);
    return view_output(text);
}

static char *view_finding(const void *item)
{
    g_autofree char *sentence = phrase_finding(item, markdown_code);
    return g_strconcat("- Still open: ", sentence, "\n", NULL);
}

static char *view_note(const void *item)
{
    g_autofree char *note = markdown_text(item);
    return g_strconcat("- Note: ", note, "\n", NULL);
}

/* Appends as many of `items` as fit in half of the room that is left. */
static void append_items(GString *out, const GPtrArray *items, ItemView view, size_t limit_bytes)
{
    if (items->len == 0 || out->len >= limit_bytes)
        return;
    size_t own_limit = out->len + (limit_bytes - out->len) / 2;
    g_string_append_c(out, '\n');
    guint shown = 0;
    for (; shown < items->len; shown++) {
        g_autofree char *text = view(items->pdata[shown]);
        if (out->len + strlen(text) + MARKDOWN_OMISSION_BYTES > own_limit)
            break;
        g_string_append(out, text);
    }
    markdown_append_omission(out, items->len - shown, own_limit);
}

static size_t count_news(const Verdict *verdict)
{
    size_t count = 0;
    for (guint i = 0; i < verdict->results->len; i++)
        count += result_is_news(verdict->results->pdata[i]);
    return count;
}

static void append_news(GString *out, const Verdict *verdict, size_t limit_bytes)
{
    if (count_news(verdict) == 0 || out->len >= limit_bytes)
        return;
    g_autoptr(Table) table = result_table(verdict, true, true);
    g_string_append_c(out, '\n');
    /* Leave a little for the open findings and the notes. */
    table_append_markdown(table, limit_bytes - (limit_bytes - out->len) / 8, out);
}

static void append_rest(GString *out, const Verdict *verdict, size_t limit_bytes)
{
    static const char closing[] = "\n</details>\n";
    size_t count = verdict->results->len - count_news(verdict);
    g_autofree char *opening =
        g_strdup_printf("\n<details><summary>%zu %sresult%s</summary>\n\n", count,
                        count < verdict->results->len ? "other " : "", text_plural(count));
    if (count == 0 || out->len + strlen(opening) + strlen(closing) > limit_bytes)
        return;
    g_autoptr(Table) table = result_table(verdict, false, true);
    g_string_append(out, opening);
    table_append_markdown(table, limit_bytes - strlen(closing), out);
    g_string_append(out, closing);
}

static void append_advice(GString *out, const Verdict *verdict)
{
    if (verdict_count(verdict, STATUS_REGRESSED) == 0)
        return;
    const Result *worst = verdict->results->pdata[0];
    if (verdict->manifest) {
        g_autofree char *pattern = g_shell_quote(worst->name);
        g_autofree char *command = g_strconcat("benchgate compare --filter ", pattern, NULL);
        g_autofree char *shown = markdown_code(command);
        g_string_append_printf(out, "\nTo reproduce it on your branch: %s.", shown);
    } else {
        g_string_append(out, "\nTo reproduce it, save your harness's results for the base and for "
                             "this commit, then run `benchgate compare OLD NEW`.");
    }
    const char *quote = strchr(worst->name, ' ') ? "\"" : "";
    g_autofree char *line =
        g_strconcat("Perf-Accept: ", quote, worst->name, quote, " REASON", NULL);
    g_autofree char *shown_line = markdown_code(line);
    g_string_append_printf(
        out,
        "\nIf the slowdown is intended, put the line %s in a commit message, "
        "or once it is on trunk run `benchgate accept --push --reason REASON`.\n",
        shown_line);
}

static char *footer(const Verdict *verdict, const ReportOptions *options)
{
    GString *out = g_string_new(NULL);
    append_advice(out, verdict);
    g_autofree char *subject = phrase_subject(verdict, markdown_code);
    g_string_append_printf(out, "\n<sub>benchgate%s%s", *subject ? " · " : "", subject);
    if (options->run_url)
        g_string_append_printf(out, " · [job log](<%s>)", options->run_url);
    return g_string_free(g_string_append(out, "</sub>\n"), FALSE);
}

char *report_markdown(const Verdict *verdict, const ReportOptions *options)
{
    static const char *const labels[] = {
        [OUTCOME_PASS] = "✅ **Pass.**",
        [OUTCOME_INCONCLUSIVE] = "❔ **Inconclusive.**",
        [OUTCOME_FAIL] = "❌ **Fail.**",
        [OUTCOME_ERROR] = "⚠️ **Error.**",
    };
    g_autofree char *headline = phrase_headline(verdict, markdown_code);
    g_autofree char *ending = footer(verdict, options);
    size_t limit_bytes = options->limit_bytes ? options->limit_bytes : G_MAXSIZE;
    limit_bytes -= MIN(limit_bytes, strlen(ending));

    GString *out = g_string_new(NULL);
    g_string_printf(out, "%s %s.\n", labels[verdict_outcome(verdict)], headline);
    if (verdict->error) {
        g_autofree char *block = view_output(verdict->error);
        g_string_append_printf(out, "\n%s", block);
    }
    append_items(out, verdict->failures, view_failure, limit_bytes);
    append_news(out, verdict, limit_bytes);
    append_items(out, verdict->open, view_finding, limit_bytes);
    append_items(out, verdict->notes, view_note, limit_bytes);
    append_rest(out, verdict, limit_bytes);
    return g_string_free(g_string_append(out, ending), FALSE);
}
