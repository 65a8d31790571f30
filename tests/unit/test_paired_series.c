#include <math.h>

#include "judge/paired.h"
#include "util/units.h"

enum { MIB = 1024 * 1024, MOST_PAIRS = 100 };

static const double ALARM_RATE = 0.005;

static PairedSeries *series_of(const char *metric, const char *unit, Direction direction)
{
    g_autoptr(Benchmark) benchmark = benchmark_new("parse");
    return paired_series_new(benchmark, benchmark_metric(benchmark, metric, unit, direction));
}

/* Repeats one pair until the series settles. */
static const Result *settle(PairedSeries *series, double baseline, double candidate)
{
    for (int i = 0; i < MOST_PAIRS && !series->settled; i++) {
        paired_series_add(series, baseline, candidate);
        paired_series_judge(series, ALARM_RATE);
    }
    g_assert_true(series->settled);
    return series->result;
}

static void test_less_throughput_is_a_regression(void)
{
    g_autoptr(PairedSeries) series = series_of("throughput", "ops/s", DIRECTION_HIGHER);
    const Result *result = settle(series, 100, 90);
    g_assert_cmpint(result->status, ==, STATUS_REGRESSED);
    g_assert_cmpfloat_with_epsilon(result->change, -0.1, 1e-12);
    g_assert_false(paired_result_clears(result));
}

static void test_zero_has_an_answer(void)
{
    g_autoptr(PairedSeries) still = series_of("allocs", "allocs/op", DIRECTION_LOWER);
    g_assert_cmpint(settle(still, 0, 0)->status, ==, STATUS_UNCHANGED);
    g_assert_true(paired_result_clears(still->result));
    g_autoptr(PairedSeries) rose = series_of("allocs", "allocs/op", DIRECTION_LOWER);
    g_assert_cmpint(settle(rose, 0, 3)->status, ==, STATUS_REGRESSED);
    g_autoptr(PairedSeries) fell = series_of("allocs", "allocs/op", DIRECTION_LOWER);
    g_assert_cmpint(settle(fell, 3, 0)->status, ==, STATUS_IMPROVED);
}

static void test_size_needs_only_the_threshold(void)
{
    g_autoptr(PairedSeries) series = series_of(METRIC_SIZE, UNIT_BYTES, DIRECTION_LOWER);
    g_assert_cmpint(settle(series, 1000, 1021)->status, ==, STATUS_REGRESSED);
    g_assert_cmpuint(series->judged, ==, 2);
}

static void test_memory_has_a_floor(void)
{
    g_autoptr(PairedSeries) small = series_of(METRIC_MEMORY, UNIT_BYTES, DIRECTION_LOWER);
    g_assert_cmpint(settle(small, 2 * MIB, 2.5 * MIB)->status, ==, STATUS_UNCHANGED);
    g_assert_true(paired_result_clears(small->result));
    g_autoptr(PairedSeries) large = series_of(METRIC_MEMORY, UNIT_BYTES, DIRECTION_LOWER);
    g_assert_cmpint(settle(large, 20 * MIB, 22 * MIB)->status, ==, STATUS_REGRESSED);
}

/* How many of 1000 series end in `status`, when the peak is one of two levels by chance. */
static int count_steps(double baseline_high, double candidate_high, Status status)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int count = 0;
    for (int i = 0; i < 1000; i++) {
        g_autoptr(PairedSeries) series = series_of(METRIC_MEMORY, UNIT_BYTES, DIRECTION_LOWER);
        for (int pair = 0; pair < MOST_PAIRS && !series->settled; pair++) {
            double baseline = g_rand_double(random) < baseline_high ? 40 : 32;
            double candidate = g_rand_double(random) < candidate_high ? 40 : 32;
            paired_series_add(series, baseline * MIB, candidate * MIB);
            paired_series_judge(series, ALARM_RATE);
        }
        count += series->result->status == status;
    }
    return count;
}

static void test_memory_that_moves_in_steps(void)
{
    g_assert_cmpint(count_steps(0.5, 0.5, STATUS_UNCHANGED), >=, 980);
    g_assert_cmpint(count_steps(0.5, 0.5, STATUS_REGRESSED), <=, 5);
    g_assert_cmpint(count_steps(0.05, 0.95, STATUS_REGRESSED), >=, 980);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/paired/less-throughput-is-a-regression",
                    test_less_throughput_is_a_regression);
    g_test_add_func("/paired/zero-has-an-answer", test_zero_has_an_answer);
    g_test_add_func("/paired/size-needs-only-the-threshold", test_size_needs_only_the_threshold);
    g_test_add_func("/paired/memory-has-a-floor", test_memory_has_a_floor);
    g_test_add_func("/paired/memory-that-moves-in-steps", test_memory_that_moves_in_steps);
    return g_test_run();
}
