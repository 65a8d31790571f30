/* Which undecided benchmarks get another round. It is told the time, and reads no clock. */
#pragma once

#include <stdbool.h>

typedef struct {
    double seconds;
    bool is_strict;         /* the user chose `seconds` */
    unsigned fewest_rounds; /* of an undecided benchmark, even past `seconds` */
    double spare_seconds;   /* what optional benchmarks have left of those rounds */
} Budget;

/* One undecided benchmark. */
typedef struct {
    unsigned rounds;
    double round_seconds; /* what the last one took */
    bool optional;
    bool looks_worse; /* by its threshold, so far */
    bool gave_up;     /* its remaining rounds; set by budget_grant() */
} Claim;

/* For 0 seconds: a minute or ten rounds, whichever is longer. */
Budget budget_of(double seconds);

/* Whether there is time to begin a benchmark at all. */
bool budget_admits(const Budget *budget, double elapsed_seconds, bool optional);

/* Whether the claim gets a round. Past the minute, optional benchmarks that look no worse give up
 * the rest of their ten rounds to those that do. */
bool budget_grant(Budget *budget, double elapsed_seconds, Claim *claim);

/* How long the rounds that it is still promised will take. */
double budget_owed_seconds(const Budget *budget, const Claim *claim);
