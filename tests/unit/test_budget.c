/* How a paired comparison shares out its time, on a made-up clock. */
#include <glib.h>

#include "paired/budget.h"

/* Plays rounds in turn, of claims that are never decided. Returns the seconds that took. */
static double play_out(Budget budget, Claim *claims, size_t count)
{
    double elapsed = 0;
    for (bool played = true; played;) {
        played = false;
        for (Claim *claim = claims; claim < claims + count; claim++) {
            if (budget_grant(&budget, elapsed, claim)) {
                elapsed += claim->round_seconds;
                claim->rounds++;
                played = true;
            }
        }
    }
    return elapsed;
}

static void test_the_default_is_a_minute_or_ten_rounds(void)
{
    Claim quick = { .round_seconds = 1 }, slow = { .round_seconds = 20 };
    g_assert_cmpfloat(play_out(budget_of(0), &quick, 1), ==, 60);
    g_assert_cmpfloat(play_out(budget_of(0), &slow, 1), ==, 200);
}

static void test_a_chosen_budget_leaves_two_rounds_and_no_extras(void)
{
    Budget budget = budget_of(5);
    Claim slow = { .round_seconds = 20 };
    g_assert_cmpfloat(budget_owed_seconds(&budget, &slow), ==, 40);
    g_assert_cmpfloat(play_out(budget, &slow, 1), ==, 40);
    g_assert_true(budget_admits(&budget, 6, false));
    g_assert_false(budget_admits(&budget, 6, true));
}

static void test_optional_rounds_go_to_what_looks_worse(void)
{
    const Claim calm = { .round_seconds = 10, .optional = true };
    Claim all_calm[] = { calm, calm, calm };
    g_assert_cmpfloat(play_out(budget_of(0), all_calm, 3), ==, 3 * 3 * 10);

    Claim one_worse[] = { calm, calm, calm };
    one_worse[1].looks_worse = true;
    g_assert_cmpfloat(play_out(budget_of(0), one_worse, 3), ==, 3 * 10 * 10);
    g_assert_cmpuint(one_worse[1].rounds, ==, 10 + 7 + 7);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/budget/default", test_the_default_is_a_minute_or_ten_rounds);
    g_test_add_func("/budget/chosen", test_a_chosen_budget_leaves_two_rounds_and_no_extras);
    g_test_add_func("/budget/optional", test_optional_rounds_go_to_what_looks_worse);
    return g_test_run();
}
