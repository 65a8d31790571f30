/* The statistics under the judge, against values from SciPy 1.10 or worked by hand. */
#include <glib.h>
#include <gsl/gsl_randist.h>
#include <math.h>

#include "stats/factors.h"
#include "stats/holm.h"
#include "stats/robust.h"
#include "stats/steps.h"
#include "stats/tail.h"
#include "stats/welch.h"

/* scipy.stats.ttest_ind_from_stats(equal_var=False, alternative="greater"), and t.ppf(0.975). */
static void test_welch_agrees_with_scipy(void)
{
    static const struct {
        double mean[2], sd[2];
        size_t count[2];
        double p_value, df, margin;
    } cases[] = {
        { { 100, 104 }, { 2, 3 }, { 5, 7 }, 0.009908564849342799, 9.98875351452671, 3.2183697956 },
        { { 10, 10.05 },
          { 0.1, 1 },
          { 30, 3 },
          0.46944686379692147,
          2.004001861792975,
          2.4806293872 },
        { { 5, 3 }, { 1, 0.5 }, { 4, 9 }, 0.9888686680693984, 3.6866359447004613, 1.5136985670 },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Estimate difference =
            welch_difference(estimate_of_mean(cases[i].mean[0], cases[i].sd[0], cases[i].count[0]),
                             estimate_of_mean(cases[i].mean[1], cases[i].sd[1], cases[i].count[1]));
        g_assert_cmpfloat_with_epsilon(welch_p_value(difference), cases[i].p_value, 1e-12);
        g_assert_cmpfloat_with_epsilon(difference.df, cases[i].df, 1e-12);
        g_assert_cmpfloat_with_epsilon(welch_margin(difference, 0.025), cases[i].margin, 1e-7);
    }
}

static void test_welch_without_variance_is_certain(void)
{
    Estimate low = estimate_of_mean(1, 0, 3), high = estimate_of_mean(2, 0, 3);
    g_assert_cmpfloat(welch_p_value(welch_difference(low, high)), ==, 0);
    g_assert_cmpfloat(welch_p_value(welch_difference(high, low)), ==, 1);
    g_assert_cmpfloat(welch_p_value(welch_difference(low, low)), ==, 1);
}

/* By hand: the sorted values times 5, 4, 3, 2 and 1, never falling and never above 1. */
static void test_holm(void)
{
    double p_values[] = { 0.01, 0.6, 0.011, 0.001, 0.7 };
    const double expected[] = { 0.04, 1, 0.04, 0.005, 1 };
    holm_adjust(p_values, G_N_ELEMENTS(p_values));
    for (size_t i = 0; i < G_N_ELEMENTS(p_values); i++)
        g_assert_cmpfloat_with_epsilon(p_values[i], expected[i], 1e-15);
}

static void test_running_median_matches_sorting_each_window(void)
{
    enum { MOST = 40, WIDTH = 7 };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t count = 1; count <= MOST; count++) {
        double values[MOST], medians[MOST], window[WIDTH];
        for (size_t i = 0; i < count; i++)
            values[i] = g_rand_int_range(random, 0, 9);
        robust_running_median(values, count, WIDTH, medians);
        size_t width = MIN(count, WIDTH);
        for (size_t i = 0; i < count; i++) {
            size_t first = MIN(i - MIN(i, WIDTH / 2), count - width);
            for (size_t j = 0; j < width; j++)
                window[j] = values[first + j];
            g_assert_cmpfloat(medians[i], ==, robust_median(window, width));
        }
    }
}

static void test_tails_are_learnt_from_the_slow_side(void)
{
    enum { COUNT = 5000 };
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    g_autofree double *values = g_new(double, COUNT);
    for (size_t i = 0; i < COUNT; i++)
        values[i] = 2 * gsl_ran_tdist(random, 4);
    Tail heavy = tail_fit(values, COUNT, COUNT);
    g_assert_cmpfloat_with_epsilon(heavy.scale, 2, 0.15);
    g_assert_cmpfloat_with_epsilon(heavy.df, 4, 1.1);

    for (size_t i = 0; i < COUNT; i++) {
        double value = gsl_ran_gaussian(random, 1);
        values[i] = value < 0 ? 10 * value : value;
    }
    Tail light = tail_fit(values, COUNT, COUNT);
    g_assert_cmpfloat_with_epsilon(light.scale, 1, 0.1);
    g_assert_cmpfloat(light.df, >, 14);
    gsl_rng_free(random);
}

static void test_factors_predict_a_cell_from_the_others(void)
{
    enum { ROWS = 80, COLUMNS = 12, ODD_ONE = 3 };
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    double table[ROWS * COLUMNS], spreads[COLUMNS];
    for (size_t row = 0; row < ROWS; row++) {
        double speed = gsl_ran_gaussian(random, 10), kind = gsl_ran_gaussian(random, 4);
        for (size_t i = 0; i < COLUMNS; i++) {
            table[row * COLUMNS + i] = speed + (i % 2 ? kind : -kind) + gsl_ran_gaussian(random, 1);
            spreads[i] = 2;
        }
    }
    gsl_rng_free(random);
    Loading loadings[COLUMNS];
    g_assert_cmpfloat_with_epsilon(factors_fit(table, ROWS, COLUMNS, spreads, 3, loadings), 0.5,
                                   0.06);

    Cell cells[COLUMNS];
    for (size_t i = 0; i < COLUMNS; i++)
        cells[i] = (Cell){ .value = i % 2 ? 13 : 7, .variance = 1 };
    cells[ODD_ONE].value += 50;
    cells[0].value = NAN;
    factors_explain(loadings, cells, COLUMNS);
    for (size_t i = 0; i < COLUMNS; i++)
        g_assert_cmpfloat_with_epsilon(cells[i].expected, i % 2 ? 13 : 7, 0.6);
}

static void test_steps_are_found_and_spikes_are_not(void)
{
    enum { COUNT = 100 };
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    double values[COUNT];
    for (size_t i = 0; i < COUNT; i++)
        values[i] = gsl_ran_gaussian(random, 1) + (i >= 30 ? 10 : 0) - (i >= 97 ? 20 : 0);
    gsl_rng_free(random);
    values[10] = values[11] = values[60] = 100;
    bool starts[COUNT] = { false };
    steps_find(values, COUNT, steps_noise(values, COUNT), 2, starts);
    for (size_t i = 0; i < COUNT; i++)
        g_assert_cmpint(starts[i], ==, i == 30 || i == 97);
}

static void test_ramps_are_told_from_steps(void)
{
    enum { COUNT = 50 };
    double values[COUNT];
    for (int i = 0; i < COUNT; i++)
        values[i] = CLAMP(i - 12, 0, 20);
    Ramp ramp = steps_fit_ramp(values, COUNT, 0.5);
    g_assert_true(ramp.from == 12 && ramp.to == 32);
    g_assert_cmpfloat_with_epsilon(ramp.rise, 20, 1e-9);

    /* A small rise before a large one does not make the two a drift. */
    for (int i = 0; i < COUNT; i++)
        values[i] = (i >= 20 ? 4 : 0) + (i >= 30 ? 20 : 0);
    ramp = steps_fit_ramp(values, COUNT, 0.5);
    g_assert_true(ramp.from == 29 && ramp.to == 30);
}

static void test_a_young_climb_is_told_from_a_jump(void)
{
    const double climb[] = { 0, 0, 0, 0, 1, 2, 3 }, jump[] = { 0, 0, 0, 0, 0, 0, 3 };
    /* A jump leaves the squares of the first six about their mean, 0.5; the climb leaves none. */
    g_assert_cmpfloat_with_epsilon(steps_climb_advantage(climb, 7, 2), 3.5, 1e-9);
    g_assert_cmpfloat(steps_climb_advantage(climb, 7, 0.1), <, 0);
    g_assert_cmpfloat(steps_climb_advantage(jump, 7, 2), <, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/welch/scipy", test_welch_agrees_with_scipy);
    g_test_add_func("/welch/no-variance", test_welch_without_variance_is_certain);
    g_test_add_func("/holm", test_holm);
    g_test_add_func("/robust/running-median", test_running_median_matches_sorting_each_window);
    g_test_add_func("/tail", test_tails_are_learnt_from_the_slow_side);
    g_test_add_func("/factors", test_factors_predict_a_cell_from_the_others);
    g_test_add_func("/steps/find", test_steps_are_found_and_spikes_are_not);
    g_test_add_func("/steps/ramp", test_ramps_are_told_from_steps);
    g_test_add_func("/steps/climb", test_a_young_climb_is_told_from_a_jump);
    return g_test_run();
}
