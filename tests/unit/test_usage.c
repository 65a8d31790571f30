#include <math.h>

#include "paired/usage.h"

static const double THRESHOLD = 0.02;

enum { ROUNDS = 4 };

static const UsagePair SERIAL = { { { 100, 0.1, 0, 1 }, { 105, 0.2, 0, 1 } } };

typedef bool (*Question)(const UsageRecord *record, double threshold);

static bool ask(Question question, UsagePair solo, guint solos, const UsagePair *duets,
                guint duet_count)
{
    UsageRecord record;
    usage_record_init(&record);
    for (guint i = 0; i < solos; i++)
        g_array_append_val(record.solos, solo);
    g_array_append_vals(record.duets, duets, duet_count);
    bool sound = question(&record, THRESHOLD);
    usage_record_clear(&record);
    return sound;
}

static bool qualifies(Usage baseline, Usage candidate)
{
    return ask(usage_allows_duet, (UsagePair){ { baseline, candidate } }, ROUNDS, NULL, 0);
}

static void test_solo_rounds_come_first(void)
{
    g_assert_false(ask(usage_allows_duet, SERIAL, USAGE_FEWEST_ROUNDS - 1, NULL, 0));
    g_assert_true(ask(usage_allows_duet, SERIAL, USAGE_FEWEST_ROUNDS, NULL, 0));
}

static void test_waiting_must_be_alike_and_small(void)
{
    g_assert_true(qualifies((Usage){ 100, 5, 0, 1 }, (Usage){ 100, 5.9, 0, 1 }));
    g_assert_false(qualifies((Usage){ 100, 0, 0, 1 }, (Usage){ 100, 1.1, 0, 1 }));
    g_assert_false(qualifies((Usage){ 100, 1.1, 0, 1 }, (Usage){ 100, 0, 0, 1 }));
    g_assert_false(qualifies((Usage){ 100, 50, 0, 1 }, (Usage){ 100, 50, 0, 1 }));
    g_assert_false(qualifies((Usage){ 100, NAN, 0, 1 }, (Usage){ 100, NAN, 0, 1 }));
}

static void test_parallel_sides_take_turns(void)
{
    g_assert_false(qualifies((Usage){ 100, -50, 0, 1 }, (Usage){ 100, 0, 0, 1 }));
    g_assert_false(qualifies((Usage){ 100, -50, 0, 1 }, (Usage){ 100, -50, 0, 1 }));
}

static void test_an_added_pause_needs_more_rounds(void)
{
    const UsagePair pausing = { { { 100, 0, 0, 1 }, { 100, 0.5, 0, 2 } } };
    g_assert_false(ask(usage_allows_duet, pausing, ROUNDS, NULL, 0));
    g_assert_true(ask(usage_allows_duet, pausing, 2 * ROUNDS, NULL, 0));
}

static bool allows_net_time(Usage candidate)
{
    UsagePair solo = { { SERIAL.sides[SIDE_BASELINE], candidate } };
    return ask(usage_allows_net_time, solo, ROUNDS, NULL, 0);
}

static void test_only_others_queues_are_left_out(void)
{
    g_assert_true(allows_net_time((Usage){ .cpu_ms = 100, .blocked_ms = 0, .queued_ms = 80 }));
    g_assert_true(allows_net_time((Usage){ .cpu_ms = 100, .blocked_ms = 50, .queued_ms = 0 }));
    g_assert_false(allows_net_time((Usage){ .cpu_ms = 100, .blocked_ms = 50, .queued_ms = 80 }));
    g_assert_false(allows_net_time((Usage){ .cpu_ms = 100, .blocked_ms = -50, .queued_ms = 0 }));
}

static void test_lost_parallelism_shows_on_one_free_core(void)
{
    const Usage crowded = { .cpu_ms = 100, .blocked_ms = -100, .queued_ms = 100 };
    const Usage spread = { .cpu_ms = 100, .blocked_ms = -50 }, serial = { .cpu_ms = 100 };
    UsageRecord record;
    usage_record_init(&record);
    UsagePair pair = { { crowded, spread } };
    for (int i = 0; i < ROUNDS; i++)
        g_array_append_val(record.solos, pair);
    g_assert_false(usage_shows_lost_parallelism(&record));
    pair.sides[SIDE_CANDIDATE] = serial;
    for (int i = 0; i <= ROUNDS; i++)
        g_array_append_val(record.solos, pair);
    g_assert_true(usage_shows_lost_parallelism(&record));
    usage_record_clear(&record);

    g_assert_false(usage_is_calm(&pair));
    g_assert_true(usage_is_calm(&(UsagePair){ { spread, serial } }));
}

static void test_one_outlier_is_forgiven(void)
{
    const UsagePair duets[] = {
        SERIAL, { { { 100, NAN, 0, 1 }, { 300, NAN, 0, 1 } } }, SERIAL, SERIAL
    };
    g_assert_true(ask(usage_allows_duet, SERIAL, ROUNDS, duets, G_N_ELEMENTS(duets)));
}

static void test_a_side_that_gives_up_is_noticed(void)
{
    const UsagePair first = { { { 100, NAN, 0, 1 }, { 1, NAN, 0, 1 } } },
                    second = { { { 1, NAN, 0, 1 }, { 105, NAN, 0, 1 } } };
    const UsagePair duets[] = { first, second, second, first };
    g_assert_false(ask(usage_allows_duet, SERIAL, ROUNDS, duets, G_N_ELEMENTS(duets)));
}

static void test_duets_must_show_the_solo_ratio(void)
{
    const UsagePair level = { { { 105, NAN, 0, 1 }, { 105, NAN, 0, 1 } } };
    const UsagePair duets[] = { level, level, level };
    for (guint solos = USAGE_FEWEST_ROUNDS; solos < 50; solos++)
        g_assert_false(ask(usage_allows_duet, SERIAL, solos, duets, G_N_ELEMENTS(duets)));
}

static void add_noisy_pair(GArray *pairs, GRand *random, double noise)
{
    UsagePair pair = SERIAL;
    pair.sides[SIDE_CANDIDATE].cpu_ms *= exp(g_rand_double_range(random, -noise, noise));
    g_array_append_val(pairs, pair);
}

/* Without duets, a machine this noisy would use up the whole budget. */
static void test_noise_alone_does_not_bar_duets_for_long(void)
{
    enum { TRIALS = 2000, MOST_SOLOS = 12 };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    unsigned barred = 0;
    for (unsigned trial = 0; trial < TRIALS; trial++) {
        UsageRecord record;
        usage_record_init(&record);
        while (record.duets->len < USAGE_FEWEST_ROUNDS)
            add_noisy_pair(record.duets, random, 0.03);
        while (record.solos->len < MOST_SOLOS && !usage_allows_duet(&record, THRESHOLD))
            add_noisy_pair(record.solos, random, 0.3);
        barred += !usage_allows_duet(&record, THRESHOLD);
        usage_record_clear(&record);
    }
    g_assert_cmpuint(barred, <, TRIALS / 200);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/usage/solo-rounds-come-first", test_solo_rounds_come_first);
    g_test_add_func("/usage/waiting-must-be-alike-and-small", test_waiting_must_be_alike_and_small);
    g_test_add_func("/usage/parallel-sides-take-turns", test_parallel_sides_take_turns);
    g_test_add_func("/usage/one-outlier-is-forgiven", test_one_outlier_is_forgiven);
    g_test_add_func("/usage/a-side-that-gives-up-is-noticed", test_a_side_that_gives_up_is_noticed);
    g_test_add_func("/usage/duets-must-show-the-solo-ratio", test_duets_must_show_the_solo_ratio);
    g_test_add_func("/usage/an-added-pause-needs-more-rounds",
                    test_an_added_pause_needs_more_rounds);
    g_test_add_func("/usage/only-others-queues-are-left-out", test_only_others_queues_are_left_out);
    g_test_add_func("/usage/lost-parallelism-shows-on-one-free-core",
                    test_lost_parallelism_shows_on_one_free_core);
    g_test_add_func("/usage/noise-does-not-bar-duets",
                    test_noise_alone_does_not_bar_duets_for_long);
    return g_test_run();
}
