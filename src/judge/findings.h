/* The slowdown that is open at the end of a series, with the commits that brought it. */
#pragma once

#include "judge/series.h"
#include "model/verdict.h"

/* Adds the series' Finding to `findings`, if it has one and can fail a commit. */
void findings_add(const Series *series, GPtrArray *findings);
