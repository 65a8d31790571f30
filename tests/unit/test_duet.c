#include <math.h>

#include "paired/duet.h"

static const double THRESHOLD = 0.02;

enum { ROUNDS = 4 };

static const UsagePair SERIAL = { { { 100, 0.1 }, { 105, 0.2 } } };

static bool is_sound(UsagePair solo, guint solos, const UsagePair *duets, guint duet_count)
{
    DuetRecord record;
    duet_record_init(&record);
    for (guint i = 0; i < solos; i++)
        g_array_append_val(record.solos, solo);
    g_array_append_vals(record.duets, duets, duet_count);
    bool sound = duet_is_sound(&record, THRESHOLD);
    duet_record_clear(&record);
    return sound;
}

static bool qualifies(Usage baseline, Usage candidate)
{
    return is_sound((UsagePair){ { baseline, candidate } }, ROUNDS, NULL, 0);
}

static void test_solo_rounds_come_first(void)
{
    g_assert_false(is_sound(SERIAL, DUET_FEWEST_SOLO_ROUNDS - 1, NULL, 0));
    g_assert_true(is_sound(SERIAL, DUET_FEWEST_SOLO_ROUNDS, NULL, 0));
}

static void test_waiting_must_be_alike_and_small(void)
{
    g_assert_true(qualifies((Usage){ 100, 5 }, (Usage){ 100, 5.9 }));
    g_assert_false(qualifies((Usage){ 100, 0 }, (Usage){ 100, 1.1 }));
    g_assert_false(qualifies((Usage){ 100, 1.1 }, (Usage){ 100, 0 }));
    g_assert_false(qualifies((Usage){ 100, 50 }, (Usage){ 100, 50 }));
    g_assert_false(qualifies((Usage){ 100, NAN }, (Usage){ 100, NAN }));
}

static void test_parallel_sides_take_turns(void)
{
    g_assert_false(qualifies((Usage){ 100, -50 }, (Usage){ 100, 0 }));
    g_assert_false(qualifies((Usage){ 100, -50 }, (Usage){ 100, -50 }));
}

static void test_one_outlier_is_forgiven(void)
{
    const UsagePair duets[] = { SERIAL, { { { 100, NAN }, { 300, NAN } } }, SERIAL, SERIAL };
    g_assert_true(is_sound(SERIAL, ROUNDS, duets, G_N_ELEMENTS(duets)));
}

static void test_a_side_that_gives_up_is_noticed(void)
{
    const UsagePair first = { { { 100, NAN }, { 1, NAN } } },
                    second = { { { 1, NAN }, { 105, NAN } } };
    const UsagePair duets[] = { first, second, second, first };
    g_assert_false(is_sound(SERIAL, ROUNDS, duets, G_N_ELEMENTS(duets)));
}

static void test_duets_must_show_the_solo_ratio(void)
{
    const UsagePair level = { { { 105, NAN }, { 105, NAN } } };
    const UsagePair duets[] = { level, level, level };
    g_assert_false(is_sound(SERIAL, ROUNDS, duets, G_N_ELEMENTS(duets)));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/duet/solo-rounds-come-first", test_solo_rounds_come_first);
    g_test_add_func("/duet/waiting-must-be-alike-and-small", test_waiting_must_be_alike_and_small);
    g_test_add_func("/duet/parallel-sides-take-turns", test_parallel_sides_take_turns);
    g_test_add_func("/duet/one-outlier-is-forgiven", test_one_outlier_is_forgiven);
    g_test_add_func("/duet/a-side-that-gives-up-is-noticed", test_a_side_that_gives_up_is_noticed);
    g_test_add_func("/duet/duets-must-show-the-solo-ratio", test_duets_must_show_the_solo_ratio);
    return g_test_run();
}
