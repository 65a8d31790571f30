#include "judge/paired_files.h"

#include <math.h>

#include "judge/passes.h"
#include "judge/reading.h"
#include "stats/holm.h"
#include "stats/welch.h"
#include "util/error.h"

static const double ALARM_RATE = 0.01;
static const double INTERVAL_TAIL = 0.025;

/* A result that waits for Holm's correction to say whether it has moved. */
typedef struct {
    Result *result;
    Status if_significant;
    double p_value; /* one-sided, in the direction that it moved */
    const Benchmark *baseline, *candidate;
} Test;

static bool has_spread(const Metric *metric)
{
    return metric->count > 1 && isfinite(metric->sd);
}

static Estimate difference_of(const Metric *baseline, const Metric *candidate)
{
    if (!has_spread(baseline) || !has_spread(candidate))
        return (Estimate){ .value = candidate->mean - baseline->mean, .variance = 0, .df = 1 };
    return welch_difference(estimate_of_mean(baseline->mean, baseline->sd, baseline->count),
                            estimate_of_mean(candidate->mean, candidate->sd, candidate->count));
}

static void put_numbers(Result *result, Estimate difference, double margin)
{
    double scale = fabs(result->baseline);
    result->change = difference.value == 0 ? 0 : difference.value / scale;
    result->low = result->change - margin / scale;
    result->high = result->change + margin / scale;
    result->detectable = margin / scale;
}

/* Gives the result the status that it has unless the test turns out significant. */
static void test_metric(Test *test, const Metric *baseline, const Metric *candidate)
{
    Result *result = test->result;
    Estimate difference = difference_of(baseline, candidate);
    bool is_testable =
        (has_spread(baseline) && has_spread(candidate)) || !reading_depends_on_machine(candidate);
    double margin = is_testable ? welch_margin(difference, INTERVAL_TAIL) : NAN;
    result->baseline = baseline->mean;
    put_numbers(result, difference, margin);

    double worsening = result->direction == DIRECTION_HIGHER ? -difference.value : difference.value;
    double least = fmax(result->threshold * fabs(baseline->mean), reading_floor(candidate));
    bool is_large = worsening != 0 && fabs(worsening) >= least;
    difference.value = fabs(difference.value);
    test->p_value = is_testable ? welch_p_value(difference) : 1;
    result->p_value = is_testable ? fmin(2 * test->p_value, 1) : NAN;

    bool is_clear = is_testable ? worsening + margin <= least : !is_large;
    result->status = is_clear ? STATUS_UNCHANGED : STATUS_INCONCLUSIVE;
    test->if_significant = !is_large       ? result->status
                           : worsening > 0 ? STATUS_REGRESSED
                                           : STATUS_IMPROVED;
}

static Result *add_result(Verdict *verdict, const Benchmark *benchmark, const Metric *metric,
                          Status status)
{
    Result *result = result_new(benchmark, metric);
    result->evidence = EVIDENCE_SAMPLES;
    result->status = status;
    *(status == STATUS_MISSING ? &result->baseline : &result->candidate) = metric->mean;
    g_ptr_array_add(verdict->results, result);
    return result;
}

static void add_benchmark(Verdict *verdict, GArray *tests, const Benchmark *baseline,
                          const Benchmark *candidate, double threshold)
{
    bool changed = baseline && baseline->fingerprint && candidate->fingerprint &&
                   baseline->fingerprint != candidate->fingerprint;
    for (size_t i = 0; i < candidate->metric_count; i++) {
        const Metric *metric = &candidate->metrics[i];
        const Metric *before = baseline ? benchmark_find_metric(baseline, metric->name) : NULL;
        Test test = { .result = add_result(verdict, candidate, metric, STATUS_NEW),
                      .baseline = baseline,
                      .candidate = candidate };
        if (threshold > 0)
            test.result->threshold = threshold;
        if (changed) {
            result_note(test.result, "its command or inputs changed");
        } else if (before && before->unit == metric->unit) {
            test_metric(&test, before, metric);
            g_array_append_val(tests, test);
        }
    }
}

static void add_missing(Verdict *verdict, const Run *baseline, const Run *candidate)
{
    g_autoptr(GHashTable) index = run_index(candidate);
    for (guint i = 0; !candidate->partial && i < baseline->benchmarks->len; i++) {
        const Benchmark *before = baseline->benchmarks->pdata[i];
        const Benchmark *after = g_hash_table_lookup(index, before->name);
        for (size_t j = 0; j < before->metric_count; j++)
            if (!after || !benchmark_find_metric(after, before->metrics[j].name))
                add_result(verdict, before, &before->metrics[j], STATUS_MISSING);
    }
}

static void decide(const GArray *tests)
{
    g_autofree double *p_values = g_new(double, tests->len);
    for (guint i = 0; i < tests->len; i++)
        p_values[i] = g_array_index(tests, Test, i).p_value;
    holm_adjust(p_values, tests->len);

    for (guint i = 0; i < tests->len; i++) {
        const Test *test = &g_array_index(tests, Test, i);
        Result *result = test->result;
        if (p_values[i] <= ALARM_RATE)
            result->status = test->if_significant;
        if (result->status == STATUS_INCONCLUSIVE)
            result_note(result,
                        isnan(result->p_value)
                            ? "a single value says nothing of its noise; repeat the benchmark"
                            : "the samples are too few or too noisy to show the threshold");
        else if (result->status != STATUS_UNCHANGED && g_str_equal(result->metric, METRIC_TIME))
            judge_explain_passes(result, &test->baseline, 1, 1, test->candidate);
    }
}

static const char *harness_name(const Benchmark *benchmark)
{
    return benchmark->harness ? benchmark->harness : "a tool that does not name itself";
}

static bool check_harnesses(const Benchmark *baseline, const Benchmark *candidate, GError **error)
{
    return baseline->harness == candidate->harness ||
           error_set(error, "numbers from %s cannot be compared with numbers from %s",
                     harness_name(baseline), harness_name(candidate));
}

Verdict *judge_two_runs(const Run *baseline, const Run *candidate, double threshold, GError **error)
{
    g_autoptr(Verdict) verdict = verdict_new();
    g_autoptr(GHashTable) index = run_index(baseline);
    g_autoptr(GArray) tests = g_array_new(FALSE, FALSE, sizeof(Test));
    bool overlap = false;
    for (guint i = 0; i < candidate->benchmarks->len; i++) {
        const Benchmark *after = candidate->benchmarks->pdata[i];
        const Benchmark *before = g_hash_table_lookup(index, after->name);
        if (before && !check_harnesses(before, after, error))
            return NULL;
        overlap |= before != NULL;
        add_benchmark(verdict, tests, before, after, threshold);
    }
    if (!overlap && baseline->benchmarks->len > 0 && candidate->benchmarks->len > 0) {
        if (check_harnesses(baseline->benchmarks->pdata[0], candidate->benchmarks->pdata[0], error))
            error_set(error, "no benchmark has the same name in both");
        return NULL;
    }
    decide(tests);
    add_missing(verdict, baseline, candidate);
    verdict_add_failures(verdict, candidate);
    verdict->base = g_strdup(baseline->commit);
    verdict->commit = g_strdup(candidate->commit);
    verdict_note(verdict, "Two files show only the noise within each run. If the machine or its "
                          "load differed between them, that counts as a change.");
    verdict_ask_directions(verdict);
    verdict_sort(verdict);
    return g_steal_pointer(&verdict);
}
