/* What the way that two commands spend their time says about how they may be compared.
 *
 * Wall time is the truth, but the noisiest measure. Two quieter ones can stand for it:
 * - Net time leaves out the wait for a CPU, which other programs cause unless the command is
 *   parallel.
 * - In a duet both sides run at once on one core, so that they meet the same noise, and their CPU
 *   times are compared. That is blind to waiting and to parallelism.
 * Rounds in which the sides take turns show which is sound. More rounds can change either answer.
 */
#pragma once

#include "judge/paired.h"

enum { USAGE_FEWEST_ROUNDS = 3 };

/* How one side spent one sample. */
typedef struct {
    double cpu_ms;
    double blocked_ms; /* neither running nor ready to; below zero in parallel; NaN if unknown */
    double queued_ms;  /* ready to run, but without a CPU */
    double pauses;     /* how often it blocked */
} Usage;

typedef struct {
    Usage sides[SIDE_COUNT];
} UsagePair;

typedef struct {
    GArray *solos; /* of UsagePair */
    GArray *duets; /* of UsagePair, with CPU times alone */
} UsageRecord;

void usage_record_init(UsageRecord *record);
void usage_record_clear(UsageRecord *record);

/* Whether neither side's own threads compete for a CPU. */
bool usage_allows_net_time(const UsageRecord *record, double threshold);

/* Whether the baseline is parallel, and keeps clearly more threads busy than the candidate. */
bool usage_shows_lost_parallelism(const UsageRecord *record);

/* Whether neither side had to wait long for a CPU. */
bool usage_is_calm(const UsagePair *pair);

/* Whether both sides are single-threaded, mostly compute, and wait alike to within half of
 * `threshold`, and the duets so far agree with the solo rounds. */
bool usage_allows_duet(const UsageRecord *record, double threshold);

/* The waiting that the sides have in common, which turns a duet's CPU time into wall time. */
double usage_common_wait_ms(const UsageRecord *record);
