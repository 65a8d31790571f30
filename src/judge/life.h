/* The life of a regression, read from the statuses that earlier runs were stored with.
 *
 * A `regressed` or `inherited` run opens one. It stays open until a run is back at the baseline,
 * when its runs are dropped from the series, or until it is accepted, when they become the
 * baseline. So a series is left with its accepted points, followed by the open ones. */
#pragma once

#include "judge/series.h"

/* Applies every point's status and every acceptance, oldest first. */
void life_replay(Series *series, const Ledger *ledger);

/* Adds `series->now` as the newest point, with this status. */
void life_advance(Series *series, Status status);

/* Moves the judged earlier runs of the candidate's own commit from the points to
 * `series->reruns`: they are evidence about it, and no baseline for it. Call this first. */
void life_set_reruns_aside(Series *series, const Ledger *ledger);
