/* The judge's error rate, by seeded simulation, and the timelines of the dashboard.
 * `test_judge -m thorough --verbose` runs the simulation behind docs/statistics.md. */
#include <gsl/gsl_randist.h>
#include <math.h>

#include "judge/judge.h"
#include "judge/timeline.h"
#include "util/units.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(gsl_rng, gsl_rng_free)

static Run *add_run(History *history, size_t commit)
{
    Run *run = run_new();
    run->commit = g_strdup_printf("%040zu", commit);
    g_ptr_array_add(history->runs, run);
    return run;
}

static Metric *add_time(Run *run, size_t index, double ms)
{
    g_autofree char *name = g_strdup_printf("b%zu", index);
    Benchmark *benchmark = benchmark_new(name);
    g_ptr_array_add(run->benchmarks, benchmark);
    Metric *metric = benchmark_metric(benchmark, METRIC_TIME, UNIT_MS, DIRECTION_LOWER);
    metric_set_summary(metric, ms, NAN, 1);
    return metric;
}

/* Runners vary by 3%, and each benchmark by 1% to 3% of its own, from a t distribution. */
static History *unchanged_history(const gsl_rng *random, size_t runs, size_t benchmarks, double df)
{
    History *history = history_new();
    for (size_t i = 0; i < runs; i++) {
        Run *run = add_run(history, i);
        double speed = gsl_ran_gaussian_ziggurat(random, 0.03);
        for (size_t j = 0; j < benchmarks; j++)
            add_time(run, j, 100 * exp(speed + 0.01 * (1 + j % 3) * gsl_ran_tdist(random, df)));
    }
    return history;
}

static bool fails(const History *history, size_t index, size_t window)
{
    g_autoptr(History) past = history_view_new(history, DEFAULT_TESTBED);
    for (size_t i = index - window; i < index; i++)
        g_ptr_array_add(past->runs, history->runs->pdata[i]);
    g_autoptr(Verdict) verdict = judge_run(past, history->runs->pdata[index]);
    return verdict_outcome(verdict) == OUTCOME_FAIL;
}

static void test_false_alarms(void)
{
    static const struct {
        size_t benchmarks, window, trials, thorough_trials;
    } cases[] = {
        { 1, 5, 500, 5000 },    { 1, 100, 500, 5000 }, { 2, 100, 300, 5000 },
        { 3, 100, 300, 5000 },  { 16, 10, 300, 3000 }, { 16, 100, 100, 2000 },
        { 200, 20, 150, 1000 }, { 1000, 30, 5, 300 },
    };
    const double tails_df[] = { 100, 4 };
    g_autoptr(gsl_rng) random = gsl_rng_alloc(gsl_rng_mt19937);
    size_t all_alarms = 0, all_trials = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        size_t trials = g_test_thorough() ? cases[i].thorough_trials : cases[i].trials;
        for (size_t j = 0; j < G_N_ELEMENTS(tails_df); j++) {
            size_t window = cases[i].window, alarms = 0;
            g_autoptr(History) history =
                unchanged_history(random, window + trials, cases[i].benchmarks, tails_df[j]);
            for (size_t run = window; run < window + trials; run++)
                alarms += fails(history, run, window);
            g_test_message("%zu benchmarks, %zu runs, t with %g df: %zu of %zu",
                           cases[i].benchmarks, window, tails_df[j], alarms, trials);
            if (alarms > 0.01 * trials + 3 * sqrt(0.01 * trials) + 1)
                g_test_fail();
            all_alarms += alarms;
            all_trials += trials;
        }
    }
    g_assert_cmpfloat(all_alarms, <=, 0.01 * all_trials);
}

static void test_a_large_suite_still_shows_one_slowdown(void)
{
    enum { RUNS = 30 };
    g_autoptr(gsl_rng) random = gsl_rng_alloc(gsl_rng_mt19937);
    g_autoptr(History) history = unchanged_history(random, RUNS + 1, 1000, 100);
    const Run *candidate = history->runs->pdata[RUNS];
    g_assert_false(fails(history, RUNS, RUNS));
    ((Benchmark *)candidate->benchmarks->pdata[0])->metrics[0].mean *= 1.2;
    g_assert_true(fails(history, RUNS, RUNS));
}

/* Whether some commit fails while one benchmark, with 1% noise, rises by 1% in each of 20. */
static bool drift_fails_a_commit(const gsl_rng *random)
{
    enum { STEADY_RUNS = 40, DRIFTING_RUNS = 20 };
    g_autoptr(History) history = history_new();
    for (size_t i = 0; i < STEADY_RUNS + DRIFTING_RUNS; i++) {
        double rise = i < STEADY_RUNS ? 1 : pow(1.01, i + 1 - STEADY_RUNS);
        add_time(add_run(history, i), 0, 100 * rise * exp(gsl_ran_gaussian(random, 0.01)));
        if (i >= STEADY_RUNS && fails(history, i, i))
            return true;
    }
    return false;
}

static void test_a_noisy_drift_seldom_fails_a_commit(void)
{
    enum { DRIFTS = 200 };
    g_autoptr(gsl_rng) random = gsl_rng_alloc(gsl_rng_mt19937);
    size_t failed = 0;
    for (size_t i = 0; i < DRIFTS; i++)
        failed += drift_fails_a_commit(random);
    g_test_message("%zu of %d drifts failed a commit", failed, DRIFTS);
    g_assert_cmpuint(failed, <, DRIFTS / 4);
}

/* 100 ms, then 120 ms from run 20, and 150 ms from run 40, in the middle of one commit's runs. */
static void test_change_points_are_at_new_commits_only(void)
{
    g_autoptr(History) history = history_new();
    for (size_t i = 0; i < 60; i++)
        add_time(add_run(history, MIN(i, 30)), 0,
                 (i < 20   ? 100
                  : i < 40 ? 120
                           : 150) +
                     i % 3 * 0.1);
    g_autoptr(GPtrArray) timelines = judge_timelines(history);
    const Timeline *timeline = timelines->pdata[0];
    g_assert_cmpuint(timeline->change_points->len, ==, 1);
    ChangePoint point = g_array_index(timeline->change_points, ChangePoint, 0);
    g_assert_cmpuint(point.run, ==, 20);
    g_assert_cmpfloat_with_epsilon(point.change, 0.2, 0.005);
    g_assert_true(isnan(timeline->baseline[0]));
    g_assert_cmpfloat(timeline->values[20], >, timeline->high[20]);
    g_assert_true(timeline->low[25] < timeline->values[25] &&
                  timeline->values[25] < timeline->high[25]);
}

static void test_an_open_regression_keeps_its_baseline(void)
{
    enum { GUILTY = 20 };
    g_autoptr(History) history = history_new();
    for (size_t i = 0; i < 40; i++)
        add_time(add_run(history, i), 0, i < GUILTY ? 100 : 130)->status =
            i < GUILTY    ? STATUS_UNCHANGED
            : i == GUILTY ? STATUS_REGRESSED
                          : STATUS_INHERITED;
    g_autoptr(GPtrArray) timelines = judge_timelines(history);
    g_assert_cmpfloat_with_epsilon(((Timeline *)timelines->pdata[0])->baseline[39], 100, 1e-9);
    g_autoptr(GHashTable) in_use = judge_runs_in_use(history);
    for (size_t i = 0; i < 40; i++)
        g_assert_cmpint(g_hash_table_contains(in_use, history->runs->pdata[i]), ==,
                        i >= 5 && i <= GUILTY);
}

/* The child of the guilty commit was cleared by pairs before the guilty run was recorded. */
static void test_pairs_with_a_slow_base_leave_it_open(void)
{
    g_autoptr(History) history = history_new();
    for (size_t i = 0; i < 10; i++)
        add_time(add_run(history, i), 0, 100);
    Metric *guilty = add_time(add_run(history, 10), 0, 130);
    Metric *child = add_time(add_run(history, 11), 0, 130);
    guilty->status = STATUS_REGRESSED;
    guilty->paired_change = 0.25;
    child->status = STATUS_UNCHANGED;
    guilty->evidence = child->evidence = EVIDENCE_PAIRED;
    g_autoptr(GPtrArray) open = judge_open_findings(history);
    g_assert_cmpuint(open->len, ==, 1);
    g_assert_cmpfloat_with_epsilon(((Finding *)open->pdata[0])->change, 0.25, 1e-9);

    child->mean = 101;
    g_autoptr(GPtrArray) fixed = judge_open_findings(history);
    g_assert_cmpuint(fixed->len, ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/judge/false-alarms", test_false_alarms);
    g_test_add_func("/judge/large-suite", test_a_large_suite_still_shows_one_slowdown);
    g_test_add_func("/judge/noisy-drift", test_a_noisy_drift_seldom_fails_a_commit);
    g_test_add_func("/judge/change-points", test_change_points_are_at_new_commits_only);
    g_test_add_func("/judge/open-regression", test_an_open_regression_keeps_its_baseline);
    g_test_add_func("/judge/slow-base", test_pairs_with_a_slow_base_leave_it_open);
    return g_test_run();
}
