#include "model/verdict.h"

#include <math.h>

const char *const finding_kind_names[] = { "regression", "step", "drift", NULL };
const char *const outcome_names[] = { "pass", "inconclusive", "fail", "error", NULL };

Verdict *verdict_new(void)
{
    Verdict *verdict = g_new0(Verdict, 1);
    verdict->results = g_ptr_array_new_with_free_func((GDestroyNotify)result_free);
    verdict->open = g_ptr_array_new_with_free_func((GDestroyNotify)finding_free);
    verdict->failures = g_ptr_array_new_with_free_func((GDestroyNotify)failure_free);
    verdict->notes = g_ptr_array_new_with_free_func(g_free);
    return verdict;
}

void verdict_free(Verdict *verdict)
{
    if (!verdict)
        return;
    g_free(verdict->commit);
    g_free(verdict->base);
    g_free(verdict->testbed);
    g_free(verdict->manifest);
    g_free(verdict->error);
    g_ptr_array_unref(verdict->results);
    g_ptr_array_unref(verdict->open);
    g_ptr_array_unref(verdict->failures);
    g_ptr_array_unref(verdict->notes);
    g_free(verdict);
}

void verdict_note(Verdict *verdict, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(verdict->notes, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

void verdict_add_failures(Verdict *verdict, const Run *run)
{
    for (guint i = 0; i < run->failures->len; i++)
        g_ptr_array_add(verdict->failures, failure_copy(run->failures->pdata[i]));
}

size_t verdict_count(const Verdict *verdict, Status status)
{
    size_t count = 0;
    for (guint i = 0; i < verdict->results->len; i++) {
        const Result *result = verdict->results->pdata[i];
        count += result->gated && result->status == status;
    }
    return count;
}

Outcome verdict_outcome(const Verdict *verdict)
{
    if (verdict->error || verdict->failures->len > 0 || verdict->results->len == 0)
        return OUTCOME_ERROR;
    if (verdict_count(verdict, STATUS_REGRESSED) > 0)
        return OUTCOME_FAIL;
    return verdict_count(verdict, STATUS_INCONCLUSIVE) > 0 ? OUTCOME_INCONCLUSIVE : OUTCOME_PASS;
}

static int compare_sizes(double change, double other)
{
    double size = isnan(change) ? 0 : fabs(change), other_size = isnan(other) ? 0 : fabs(other);
    return (size < other_size) - (size > other_size);
}

static int compare_results(const void *left, const void *right)
{
    const Result *result = *(Result *const *)left, *other = *(Result *const *)right;
    if (result->status != other->status)
        return (int)result->status - (int)other->status;
    /* The sort is stable, so what did not move stays in the manifest's order. */
    if (result->status > STATUS_INCONCLUSIVE)
        return 0;
    if (result->gated != other->gated)
        return other->gated - result->gated;
    return compare_sizes(result->change, other->change);
}

static int compare_findings(const void *left, const void *right)
{
    return compare_sizes((*(Finding *const *)left)->change, (*(Finding *const *)right)->change);
}

void verdict_ask_directions(Verdict *verdict)
{
    for (guint i = 0; i < verdict->results->len; i++) {
        Result *result = verdict->results->pdata[i];
        bool moved = result->status == STATUS_REGRESSED || result->status == STATUS_IMPROVED;
        if (!result->undirected || !moved)
            continue;
        result->status = STATUS_INCONCLUSIVE;
        result_note(result,
                    "'%s' changed, but the file does not say whether more or less is better; "
                    "pass --better lower or --better higher",
                    result->metric);
    }
}

void verdict_sort(Verdict *verdict)
{
    g_ptr_array_sort(verdict->results, compare_results);
    g_ptr_array_sort(verdict->open, compare_findings);
}

void verdict_mark_run(const Verdict *verdict, Run *run)
{
    g_autoptr(GHashTable) index = run_index(run);
    for (guint i = 0; i < verdict->results->len; i++) {
        const Result *result = verdict->results->pdata[i];
        const Benchmark *benchmark = g_hash_table_lookup(index, result->name);
        Metric *metric = benchmark ? benchmark_find_metric(benchmark, result->metric) : NULL;
        if (metric && result->status != STATUS_MISSING) {
            metric->status = result->status;
            metric->evidence = result->evidence;
            /* An inherited result keeps history's numbers, even where pairs decided it. */
            bool is_paired =
                result->evidence == EVIDENCE_PAIRED && result->status != STATUS_INHERITED;
            metric->paired_change = is_paired ? result->change : NAN;
        }
    }
}

Result *result_new(const Benchmark *benchmark, const Metric *metric)
{
    Result *result = g_new(Result, 1);
    *result = (Result){
        .name = benchmark->name,
        .metric = metric->name,
        .unit = metric->unit,
        .direction = metric->direction,
        .gated = benchmark->gated && !metric->informative,
        .undirected = metric->undirected,
        .line = benchmark->line,
        .baseline = NAN,
        .candidate = NAN,
        .change = NAN,
        .low = NAN,
        .high = NAN,
        .p_value = NAN,
        .detectable = NAN,
        .threshold = benchmark_threshold(benchmark, metric),
        .passes = g_array_new(FALSE, FALSE, sizeof(PassChange)),
        .trend = g_array_new(FALSE, FALSE, sizeof(double)),
    };
    return result;
}

void result_free(Result *result)
{
    if (!result)
        return;
    g_free(result->note);
    g_array_unref(result->passes);
    g_array_unref(result->trend);
    g_free(result);
}

bool result_reaches_threshold(const Result *result)
{
    double worsening = result->direction == DIRECTION_HIGHER ? -result->change : result->change;
    return worsening >= result->threshold;
}

void result_note(Result *result, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *note = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_free(result->note);
    result->note = note;
}

void finding_free(Finding *finding)
{
    if (!finding)
        return;
    g_free(finding->from);
    g_free(finding->to);
    g_free(finding);
}
