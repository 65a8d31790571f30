/* The movement that a family's series share, whatever its cause and however slow.
 *
 * A noise model measures runners against each series' level, so its `steady` scores lean toward
 * that level. Scores less the tide are noisier, but keep the shape of one series' own change. */
#pragma once

#include "judge/series.h"

/* Sets the `tide` of every point of `count` series, and of each `now`. `run_count` is the
 * ledger's. */
void tide_find(Series *const *series, size_t count, size_t run_count);
