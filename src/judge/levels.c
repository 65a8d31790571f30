#include "judge/levels.h"

#include <math.h>

#include "stats/robust.h"
#include "stats/steps.h"

/* Noise can put a step this many runs off. Code cannot change between re-runs, so it is moved
 * to the nearest new commit; one that stays among re-runs is a change in the machines. */
enum { SNAP_RUNS = 3 };

static size_t nearest_new_commit(const Series *series, const Ledger *ledger, size_t at)
{
    for (size_t away = 0; away <= SNAP_RUNS; away++) {
        if (at > away && !ledger->is_rerun[series->points[at - away].index])
            return at - away;
        if (at + away < series->count && !ledger->is_rerun[series->points[at + away].index])
            return at + away;
    }
    return at;
}

void levels_find_steps(Series *series, const Ledger *ledger)
{
    g_autofree double *scores = series_scores(series, 0, series->count);
    g_autofree bool *starts = g_new(bool, series->count);
    for (size_t i = 0; i < series->count; i++)
        starts[i] = series->points[i].starts_level;
    series->noise = fmax(steps_noise(scores, series->count), SERIES_LEAST_NOISE);
    steps_find(scores, series->count, series->noise, series->threshold, starts);
    for (size_t i = 0; i < series->count; i++)
        if (starts[i] && !series->points[i].starts_level)
            series->points[nearest_new_commit(series, ledger, i)].starts_level = true;
}

size_t levels_start(const Series *series, size_t end)
{
    size_t begin = end - 1;
    while (begin > 0 && !series->points[begin].starts_level)
        begin--;
    return begin;
}

size_t levels_end(const Series *series, size_t begin)
{
    size_t end = begin + 1;
    while (end < series->count && !series->points[end].starts_level)
        end++;
    return end;
}

void levels_smooth(Series *series)
{
    g_autofree double *steady = g_new(double, series->count);
    g_autofree double *medians = g_new(double, series->count);
    for (size_t i = 0; i < series->count; i++)
        steady[i] = series->points[i].steady;
    for (size_t begin = 0, end; begin < series->count; begin = end) {
        end = levels_end(series, begin);
        robust_running_median(steady + begin, end - begin, LEVELS_WINDOW, medians + begin);
    }
    for (size_t i = 0; i < series->count; i++)
        series->points[i].level = medians[i];
}

Level levels_before(const Series *series, size_t end)
{
    size_t count = MIN(end - levels_start(series, end), LEVELS_WINDOW);
    double steady[LEVELS_WINDOW];
    for (size_t i = 0; i < count; i++)
        steady[i] = series->points[end - count + i].steady;
    return (Level){ robust_median(steady, count), end - count, end };
}

void levels_follow_improvement(Series *series, double margin)
{
    Level level = levels_before(series, series->count);
    size_t first = series->count;
    while (first > level.begin && series->points[first - 1].steady <= level.score - margin)
        first--;
    if (series->count - first >= STEPS_SHORTEST_LEVEL)
        series->points[first].starts_level = true;
}

double levels_median(const Series *series, size_t begin, size_t end)
{
    g_autofree double *scores = series_scores(series, begin, end);
    return robust_median(scores, end - begin);
}
