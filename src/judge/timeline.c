#include "judge/timeline.h"

#include <math.h>

#include "judge/levels.h"
#include "judge/prepare.h"
#include "judge/reading.h"

/* The band's half-width, in deviations from run to run. */
#define BAND_DEVIATIONS 2.0

static void timeline_free(Timeline *timeline)
{
    g_free(timeline->values);
    g_array_unref(timeline->change_points);
    g_free(timeline);
}

static Timeline *timeline_new(const Benchmark *benchmark, const Metric *metric, size_t runs)
{
    enum { ARRAYS = 4 };
    double *storage = g_new(double, ARRAYS *runs);
    for (size_t i = 0; i < ARRAYS * runs; i++)
        storage[i] = NAN;
    Timeline *timeline = g_new(Timeline, 1);
    *timeline = (Timeline){
        .name = benchmark->name,
        .metric = metric->name,
        .unit = metric->unit,
        .direction = metric->direction,
        .gated = benchmark->gated && !metric->informative,
        .values = storage,
        .baseline = storage + runs,
        .low = storage + 2 * runs,
        .high = storage + 3 * runs,
        .change_points = g_array_new(FALSE, FALSE, sizeof(ChangePoint)),
    };
    return timeline;
}

static const Metric *charted_metric(const Timeline *timeline, const Benchmark *benchmark)
{
    const Metric *metric = benchmark ? benchmark_find_metric(benchmark, timeline->metric) : NULL;
    return metric && metric->unit == timeline->unit ? metric : NULL;
}

/* Marks the runs of the series as `covered`, including those of regressions since fixed. */
static void add_bands(Timeline *timeline, const Series *series, const Benchmark *const *row,
                      bool *covered)
{
    double width = BAND_DEVIATIONS * series->noise;
    size_t before = series->points[0].inferred; /* the points of earlier runs */
    for (size_t run = series->points[0].index; run < series->now.index; run++) {
        if (isnan(timeline->values[run]) || row[run]->harness != series->benchmark->harness)
            continue;
        covered[run] = true;
        const Point *own = before < series->count && series->points[before].index == run
                               ? &series->points[before]
                               : NULL;
        if (before > 0) {
            const Point *previous = &series->points[MIN(before, series->open) - 1];
            double level = previous->level + (own ? own : previous)->offset;
            double faster = series_value(series, level - width);
            double slower = series_value(series, level + width);
            timeline->baseline[run] = series_value(series, level);
            timeline->low[run] = MIN(faster, slower);
            timeline->high[run] = MAX(faster, slower);
        }
        before += own != NULL;
    }
}

static void add_change_points(Timeline *timeline, const Series *series, const Ledger *ledger)
{
    for (size_t at = levels_end(series, 0), end; at < series->count; at = end) {
        end = levels_end(series, at);
        double before = levels_before(series, at).score;
        double after = levels_median(series, at, MIN(end, at + LEVELS_WINDOW));
        ChangePoint point = { series->points[at].index, series_change(series, before, after) };
        if (fabs(after - before) >= series->threshold && !ledger->is_rerun[point.run])
            g_array_append_val(timeline->change_points, point);
    }
}

static int oldest_first(const void *left, const void *right)
{
    size_t run = ((const ChangePoint *)left)->run, other = ((const ChangePoint *)right)->run;
    return (run > other) - (run < other);
}

/* Each workload and harness that the benchmark has had is a series of its own. */
static void fill(Timeline *timeline, const Ledger *ledger, const Benchmark *const *row)
{
    for (size_t run = 0; run < ledger->run_count; run++) {
        const Metric *metric = charted_metric(timeline, row[run]);
        timeline->values[run] = metric ? reading_value(metric) : NAN;
    }
    g_autofree bool *covered = g_new0(bool, ledger->run_count);
    for (size_t run = ledger->run_count; run-- > 0;) {
        if (covered[run] || isnan(timeline->values[run]))
            continue;
        g_autoptr(Series) series =
            prepare_up_to(ledger, run, row[run], charted_metric(timeline, row[run]));
        levels_smooth(series);
        add_bands(timeline, series, row, covered);
        add_change_points(timeline, series, ledger);
    }
    g_array_sort(timeline->change_points, oldest_first);
}

static bool has_metric(const GPtrArray *timelines, guint first, const char *metric)
{
    for (guint i = first; i < timelines->len; i++)
        if (((const Timeline *)timelines->pdata[i])->metric == metric)
            return true;
    return false;
}

/* Newest first, so that the unit and the gating are today's. */
static void add_timelines(GPtrArray *timelines, const Ledger *ledger, const Benchmark *const *row)
{
    guint first = timelines->len;
    for (size_t run = ledger->run_count; run-- > 0;) {
        for (size_t i = 0; row[run] && i < row[run]->metric_count; i++) {
            const Metric *metric = &row[run]->metrics[i];
            if (has_metric(timelines, first, metric->name))
                continue;
            Timeline *timeline = timeline_new(row[run], metric, ledger->run_count);
            fill(timeline, ledger, row);
            g_ptr_array_add(timelines, timeline);
        }
    }
}

GPtrArray *judge_timelines(const History *history)
{
    g_autoptr(Ledger) ledger = ledger_new(history);
    GPtrArray *timelines = g_ptr_array_new_with_free_func((GDestroyNotify)timeline_free);
    for (guint i = 0; i < ledger->names->len; i++)
        add_timelines(timelines, ledger, ledger_row(ledger, ledger->names->pdata[i]));
    return timelines;
}
