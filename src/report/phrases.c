/* Verdicts, results and findings in words. */
#include <math.h>

#include "report/views.h"
#include "util/text.h"
#include "util/units.h"

enum { PASSES_NAMED = 3 };

static void append_taken(GString *out, char *text)
{
    g_string_append(out, text);
    g_free(text);
}

static void append_commit(GString *out, const char *commit, Quote quote)
{
    g_autofree char *shown = text_short_commit(commit);
    append_taken(out, quote(shown));
}

/* "parse is 12.0% slower", or "parse: memory is 12.0% higher". */
static void append_movement(GString *out, const char *name, const char *metric, double change,
                            Quote quote)
{
    bool is_time = g_str_equal(metric, METRIC_TIME);
    append_taken(out, quote(name));
    if (!is_time) {
        g_string_append(out, ": ");
        append_taken(out, quote(metric));
    }
    if (!isfinite(change)) {
        g_string_append(out, " has moved from zero");
        return;
    }
    const char *word =
        change < 0 ? (is_time ? "faster" : "lower") : (is_time ? "slower" : "higher");
    g_string_append_printf(out, " is %.1f%% %s", 100 * fabs(change), word);
}

/* The benchmarks that have a gated result with this status, and the first such result. */
static size_t count_benchmarks(const Verdict *verdict, Status status, const Result **first)
{
    g_autoptr(GHashTable) names = g_hash_table_new(NULL, NULL);
    for (guint i = verdict->results->len; i-- > 0;) {
        const Result *result = verdict->results->pdata[i];
        if (result->gated && result->status == status) {
            g_hash_table_add(names, (void *)result->name);
            *first = result;
        }
    }
    return g_hash_table_size(names);
}

static void append_regressions(GString *out, const Verdict *verdict, Quote quote)
{
    const Result *worst = NULL;
    size_t count = count_benchmarks(verdict, STATUS_REGRESSED, &worst);
    if (!worst)
        return;
    if (out->len)
        g_string_append(out, "; ");
    append_movement(out, worst->name, worst->metric, worst->change, quote);
    if (count > 1)
        g_string_append_printf(out, ", and %zu more benchmark%s regressed", count - 1,
                               text_plural(count - 1));
}

static void append_failures(GString *out, const Verdict *verdict, Quote quote)
{
    if (verdict->failures->len == 0) {
        g_string_append(out, verdict->error ? "The gate could not run" : "Nothing was measured");
        return;
    }
    g_string_append(out, "Could not measure ");
    append_taken(out, quote(((const Failure *)verdict->failures->pdata[0])->name));
    if (verdict->failures->len > 1)
        g_string_append_printf(out, " and %u more", verdict->failures->len - 1);
}

static void append_tally(GString *out, const Verdict *verdict)
{
    g_autoptr(GHashTable) counted = g_hash_table_new(NULL, NULL);
    size_t counts[STATUS_UNCHANGED + 1] = { 0 };
    /* Results come worst first, so each benchmark counts under its worst status. */
    for (guint i = 0; i < verdict->results->len; i++) {
        const Result *result = verdict->results->pdata[i];
        if (result->gated && g_hash_table_add(counted, (void *)result->name))
            counts[result->status]++;
    }
    const char *separator = ": ";
    for (Status status = STATUS_ACCEPTED; status <= STATUS_UNCHANGED; status++) {
        if (counts[status] == 0)
            continue;
        g_string_append_printf(out, "%s%zu", separator, counts[status]);
        if (*separator == ':')
            g_string_append_printf(out, " benchmark%s", text_plural(counts[status]));
        g_string_append_printf(out, " %s", status_names[status]);
        separator = ", ";
    }
}

char *phrase_headline(const Verdict *verdict, Quote quote)
{
    GString *out = g_string_new(NULL);
    Outcome outcome = verdict_outcome(verdict);
    if (outcome == OUTCOME_ERROR)
        append_failures(out, verdict, quote);
    if (outcome >= OUTCOME_FAIL) {
        append_regressions(out, verdict, quote);
        return g_string_free(out, FALSE);
    }
    bool all_new = true;
    for (guint i = 0; i < verdict->results->len; i++)
        all_new &= ((const Result *)verdict->results->pdata[i])->status == STATUS_NEW;
    g_string_append(out, all_new                           ? "No baseline yet"
                         : outcome == OUTCOME_INCONCLUSIVE ? "No regression shown"
                         : verdict->open->len > 0          ? "No new regression"
                                                           : "No regression");
    append_tally(out, verdict);
    return g_string_free(out, FALSE);
}

char *report_headline(const Verdict *verdict)
{
    return phrase_headline(verdict, text_one_line);
}

static void append_duration_change(GString *out, double change_ms)
{
    g_string_append(out, change_ms < 0 ? " " : " +");
    append_taken(out, units_format(change_ms, UNIT_MS));
}

char *phrase_passes(const Result *result)
{
    if (result->passes->len == 0)
        return NULL;
    GString *out = g_string_new(NULL);
    for (guint i = 0; i < MIN(result->passes->len, PASSES_NAMED); i++) {
        const PassChange *pass = &g_array_index(result->passes, PassChange, i);
        g_string_append_printf(out, "%s%s", i ? ", " : "", pass->name);
        append_duration_change(out, pass->change_ms);
    }
    g_string_append(out, " of");
    append_duration_change(out, result->candidate - result->baseline);
    return g_string_free(out, FALSE);
}

char *report_result_sentence(const Result *result)
{
    g_autoptr(GString) out = g_string_new(NULL);
    if (isnan(result->baseline) || isnan(result->candidate))
        g_string_printf(out, "%s: %s is %s", result->name, result->metric,
                        status_names[result->status]);
    else
        append_movement(out, result->name, result->metric, result->change, text_one_line);
    if (isfinite(result->low) && result->low < result->high) {
        g_autofree char *low = units_format_change(result->low);
        g_autofree char *high = units_format_change(result->high);
        g_string_append_printf(out, " (%s to %s)", low, high);
    }
    g_autofree char *passes = phrase_passes(result);
    if (passes)
        g_string_append_printf(out, "; %s", passes);
    if (result->note)
        g_string_append_printf(out, "; %s", result->note);
    return text_one_line(out->str);
}

char *phrase_finding(const Finding *finding, Quote quote)
{
    static const char *const causes[] = {
        [FINDING_REGRESSION] = ": a regression",
        [FINDING_STEP] = ": a step that later runs showed",
        [FINDING_DRIFT] = ": a gradual drift",
    };
    GString *out = g_string_new(NULL);
    append_movement(out, finding->name, finding->metric, finding->change, quote);
    g_string_append(out, causes[finding->kind]);
    if (finding->from && finding->to) {
        g_autoptr(GString) range = g_string_new(NULL);
        append_commit(range, finding->from, text_one_line);
        g_string_append(range, "..");
        append_commit(range, finding->to, text_one_line);
        g_string_append(out, ", in ");
        append_taken(out, quote(range->str));
    } else if (finding->to) {
        g_string_append(out, ", at ");
        append_commit(out, finding->to, quote);
    }
    return g_string_free(out, FALSE);
}

char *report_finding_sentence(const Finding *finding)
{
    return phrase_finding(finding, text_one_line);
}

char *phrase_subject(const Verdict *verdict, Quote quote)
{
    GString *out = g_string_new(NULL);
    if (verdict->commit)
        append_commit(out, verdict->commit, quote);
    if (verdict->base) {
        g_string_append(out, out->len ? ", base " : "Base ");
        append_commit(out, verdict->base, quote);
    }
    if (verdict->testbed) {
        g_string_append(out, out->len ? ", testbed " : "Testbed ");
        append_taken(out, quote(verdict->testbed));
    }
    return g_string_free(out, FALSE);
}
