/* When a duet may stand for wall time.
 *
 * In a duet both sides run at once on one core, so that they meet the same noise, and their CPU
 * times are compared. That is blind to waiting and to parallelism. Rounds in which the sides take
 * turns show whether either is at play. */
#pragma once

#include "judge/paired.h"

enum { DUET_FEWEST_SOLO_ROUNDS = 3 };

/* How one side spent one sample. */
typedef struct {
    double cpu_ms;
    double blocked_ms; /* neither running nor ready to; below zero in parallel; NaN if unknown */
} Usage;

typedef struct {
    Usage sides[SIDE_COUNT];
} UsagePair;

/* What has been seen of one command. */
typedef struct {
    GArray *solos; /* of UsagePair */
    GArray *duets; /* of UsagePair, with CPU times alone */
} DuetRecord;

void duet_record_init(DuetRecord *record);
void duet_record_clear(DuetRecord *record);

/* Whether both sides are single-threaded, mostly compute, and wait alike to within half of
 * `threshold`, and the duets so far agree with the solo rounds. More rounds can change the answer
 * either way. */
bool duet_is_sound(const DuetRecord *record, double threshold);

/* The waiting that the sides have in common, which turns a duet's CPU time into wall time. */
double duet_common_wait_ms(const DuetRecord *record);
