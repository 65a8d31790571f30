#include "paired/budget.h"

enum {
    DEFAULT_SECONDS = 60,
    DEFAULT_FEWEST_ROUNDS = 10,
    ROUNDS_FOR_AN_INTERVAL = 2,
    ROUNDS_FOR_A_HINT = 3,
};

Budget budget_of(double seconds)
{
    if (seconds > 0)
        return (Budget){ seconds, true, ROUNDS_FOR_AN_INTERVAL, 0 };
    return (Budget){ DEFAULT_SECONDS, false, DEFAULT_FEWEST_ROUNDS, 0 };
}

bool budget_admits(const Budget *budget, double elapsed_seconds, bool optional)
{
    return !optional || !budget->is_strict || elapsed_seconds < budget->seconds;
}

double budget_owed_seconds(const Budget *budget, const Claim *claim)
{
    if (claim->gave_up || claim->rounds >= budget->fewest_rounds)
        return 0;
    return (budget->fewest_rounds - claim->rounds) * claim->round_seconds;
}

bool budget_grant(Budget *budget, double elapsed_seconds, Claim *claim)
{
    if (elapsed_seconds < budget->seconds)
        return true;
    if (claim->optional && !claim->looks_worse && claim->rounds >= ROUNDS_FOR_A_HINT) {
        budget->spare_seconds += budget_owed_seconds(budget, claim);
        claim->gave_up = true;
        return false;
    }
    if (claim->rounds < budget->fewest_rounds)
        return true;
    if (budget->spare_seconds < claim->round_seconds)
        return false;
    budget->spare_seconds -= claim->round_seconds;
    return true;
}
