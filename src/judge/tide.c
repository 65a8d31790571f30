#include "judge/tide.h"

#include "judge/levels.h"
#include "stats/robust.h"

void tide_find(Series *const *series, size_t count, size_t run_count)
{
    /* A row for each run and the candidate: how far each series in it is from its usual score. */
    size_t row_count = run_count + 1;
    g_autofree double *rows = g_new(double, (row_count * count));
    g_autofree size_t *filled = g_new0(size_t, row_count);
    for (size_t i = 0; i < count; i++) {
        const Point *points = series[i]->points;
        double usual = levels_median(series[i], 0, series[i]->count);
        for (const Point *point = points; point < points + series[i]->count; point++)
            if (!point->inferred)
                rows[point->index * count + filled[point->index]++] = point->score - usual;
        rows[run_count * count + filled[run_count]++] = series[i]->now.score - usual;
    }
    g_autofree double *tides = g_new(double, row_count);
    for (size_t row = 0; row < row_count; row++)
        tides[row] = robust_median(rows + row * count, filled[row]);
    for (size_t i = 0; i < count; i++) {
        Point *points = series[i]->points;
        for (Point *point = points; point < points + series[i]->count; point++)
            point->tide = tides[point->index];
        series[i]->now.tide = tides[run_count];
    }
}
