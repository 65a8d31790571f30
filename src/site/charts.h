/* The static charts of a board. Each returns a whole SVG document, which the caller frees. */
#pragma once

#include "site/total.h"

/* Total time over commits, with the suite's `events` marked. */
char *charts_timeline(const Board *board, const Total *total, const GArray *events);

/* The same total as stacked bars of time per pass. */
char *charts_breakdown(const Board *board, const Total *total);
