/* The sequential test's arithmetic, and its error rates by seeded simulation.
 * `test_sequential -m thorough --verbose` runs the simulation behind docs/paired.md. */
#include <glib.h>
#include <gsl/gsl_randist.h>
#include <math.h>

#include "stats/sequential.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(gsl_rng, gsl_rng_free)

enum { MOST_PAIRS = 300, SEED = 20240611 };

static const SequentialRule RULE = { .threshold = 0.02, .alarm_rate = 0.01 };

/* The noise in the logarithm of one sample. */
typedef struct {
    const char *name;
    double (*draw)(const gsl_rng *random);
} Noise;

static double normal(const gsl_rng *random)
{
    return gsl_ran_gaussian_ziggurat(random, 0.03);
}

static double student(const gsl_rng *random)
{
    return 0.02 * gsl_ran_tdist(random, 2);
}

static double cauchy(const gsl_rng *random)
{
    return gsl_ran_cauchy(random, 0.01);
}

static double stalls(const gsl_rng *random)
{
    double stall = gsl_ran_bernoulli(random, 0.1) ? gsl_ran_exponential(random, 0.5) : 0;
    return gsl_ran_gaussian_ziggurat(random, 0.01) + stall;
}

static double two_levels(const gsl_rng *random)
{
    return gsl_ran_gaussian_ziggurat(random, 0.0001) + 0.1 * gsl_ran_bernoulli(random, 0.5);
}

static const Noise noises[] = {
    { "normal", normal }, { "student-2", student },     { "cauchy", cauchy },
    { "stalls", stalls }, { "two-levels", two_levels },
};

/* Samples until there is an answer, or until the pairs run out. */
static SequentialLook compare(const gsl_rng *random, const Noise *noise, double change,
                              SequentialRule rule, size_t most_pairs)
{
    double differences[MOST_PAIRS];
    SequentialLook look = { .answer = SEQUENTIAL_OPEN };
    for (size_t count = 1; count <= most_pairs && look.answer == SEQUENTIAL_OPEN; count++) {
        double baseline = noise->draw(random);
        differences[count - 1] = change + noise->draw(random) - baseline;
        if (count >= SEQUENTIAL_FIRST_LOOK && sequential_last_look(count) == count)
            look = sequential_test(differences, count, rule);
    }
    return look;
}

typedef struct {
    double change;
    SequentialRule rule;
    unsigned tests; /* in one verdict, sharing its alarm rate */
    SequentialAnswer answer;
} Scenario;

/* The share of verdicts in which any test gives the scenario's answer. */
static double rate_of(const Noise *noise, Scenario scenario)
{
    g_autoptr(gsl_rng) random = gsl_rng_alloc(gsl_rng_mt19937);
    gsl_rng_set(random, SEED);
    unsigned verdicts = (g_test_thorough() ? 20000 : 1000) / (scenario.tests > 1 ? 10 : 1);
    scenario.rule.alarm_rate /= scenario.tests;
    double hits = 0, pairs = 0;
    for (unsigned i = 0; i < verdicts; i++) {
        bool hit = false;
        for (unsigned test = 0; test < scenario.tests; test++) {
            SequentialLook look =
                compare(random, noise, scenario.change, scenario.rule, MOST_PAIRS);
            hit |= look.answer == scenario.answer;
            pairs += look.count;
        }
        hits += hit;
    }
    g_test_message("%s: %.2f%% of %u verdicts, %.0f pairs a test", noise->name,
                   100 * hits / verdicts, verdicts, pairs / verdicts / scenario.tests);
    return hits / verdicts;
}

static void test_false_alarms(const void *noise)
{
    g_assert_cmpfloat(rate_of(noise, (Scenario){ 0, RULE, 1, SEQUENTIAL_ROSE }), <=, 0.01);
}

/* The threshold spares the test most alarms, so the rate must also hold without one. */
static void test_false_alarms_without_threshold(const void *noise)
{
    SequentialRule rule = { .threshold = 0, .alarm_rate = RULE.alarm_rate };
    g_assert_cmpfloat(rate_of(noise, (Scenario){ 0, rule, 1, SEQUENTIAL_ROSE }), <=, 0.01);
}

static void test_false_alarms_in_a_suite(const void *noise)
{
    g_assert_cmpfloat(rate_of(noise, (Scenario){ 0, RULE, 60, SEQUENTIAL_ROSE }), <=, 0.01);
}

static void test_a_slowdown_is_caught(const void *noise)
{
    g_assert_cmpfloat(rate_of(noise, (Scenario){ 0.05, RULE, 1, SEQUENTIAL_ROSE }), >=, 0.95);
}

static void test_the_threshold_is_seldom_cleared(const void *noise)
{
    Scenario scenario = { RULE.threshold, RULE, 1, SEQUENTIAL_BELOW };
    g_assert_cmpfloat(rate_of(noise, scenario), <=, 0.05);
}

/* scipy.stats.trim_mean(x, 0.2) and scipy.stats.t, with the winsorised sum of squares. */
static void test_values_agree_with_scipy(void)
{
    const double differences[] = { 0.051, 0.048, 0.31, 0.055, 0.046, 0.052, 0.05 };
    SequentialLook look = sequential_test(differences, G_N_ELEMENTS(differences), RULE);
    g_assert_cmpint(look.answer, ==, SEQUENTIAL_ROSE);
    g_assert_cmpfloat_with_epsilon(look.estimate, 0.0512, 1e-9);
    g_assert_cmpfloat_with_epsilon(look.low, 0.040548769, 1e-8);
    g_assert_cmpfloat_with_epsilon(look.p_value, 5.73569e-06, 1e-10);
}

static void test_few_pairs_decide_nothing(void)
{
    const double differences[] = { 1.0, 1.01, 0.99, 1.0, 1.0 };
    for (size_t count = 0; count <= G_N_ELEMENTS(differences); count++) {
        SequentialLook look = sequential_test(differences, count, RULE);
        g_assert_cmpint(look.answer, ==, SEQUENTIAL_OPEN);
        g_assert_cmpint(isfinite(look.high) != 0, ==, count >= 2);
    }
}

static void test_lucky_steps_are_no_alarm(void)
{
    const double differences[] = { 0.1, 0.1, 0, 0.1, 0.1, 0.1 };
    g_assert_cmpint(sequential_test(differences, 6, RULE).answer, ==, SEQUENTIAL_OPEN);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        GTestDataFunc run;
    } simulations[] = {
        { "false-alarms", test_false_alarms },
        { "false-alarms-without-threshold", test_false_alarms_without_threshold },
        { "false-alarms-in-a-suite", test_false_alarms_in_a_suite },
        { "slowdown-is-caught", test_a_slowdown_is_caught },
        { "threshold-is-seldom-cleared", test_the_threshold_is_seldom_cleared },
    };
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/sequential/values-agree-with-scipy", test_values_agree_with_scipy);
    g_test_add_func("/sequential/few-pairs-decide-nothing", test_few_pairs_decide_nothing);
    g_test_add_func("/sequential/lucky-steps-are-no-alarm", test_lucky_steps_are_no_alarm);
    for (size_t i = 0; i < G_N_ELEMENTS(simulations); i++) {
        for (size_t j = 0; j < G_N_ELEMENTS(noises); j++) {
            g_autofree char *path =
                g_strdup_printf("/sequential/%s/%s", simulations[i].name, noises[j].name);
            g_test_add_data_func(path, &noises[j], simulations[i].run);
        }
    }
    return g_test_run();
}
