#include "judge/series.h"

#include <math.h>
#include <string.h>

#include "judge/reading.h"

/* So that a change of exactly the threshold counts, however its logarithm was rounded. */
#define ROUNDING 1e-9

static double sign_of(const Series *series)
{
    return series->metric->direction == DIRECTION_LOWER ? 1 : -1;
}

static double score_of(const Series *series, double value)
{
    return sign_of(series) * (series->linear_unit > 0 ? value / series->linear_unit : log(value));
}

double series_value(const Series *series, double score)
{
    score *= sign_of(series);
    return series->linear_unit > 0 ? score * series->linear_unit : exp(score);
}

double series_change(const Series *series, double baseline, double candidate)
{
    double rise = sign_of(series) * (candidate - baseline);
    if (rise == 0)
        return 0;
    return series->linear_unit > 0 ? rise / fabs(baseline) : expm1(rise);
}

double *series_scores(const Series *series, size_t begin, size_t end)
{
    double *scores = g_new(double, end - begin);
    for (size_t i = begin; i < end; i++)
        scores[i - begin] = series->points[i].score;
    return scores;
}

static Point point_of(size_t index, const Run *run, const Benchmark *benchmark,
                      const Metric *metric)
{
    return (Point){
        .run = run,
        .benchmark = benchmark,
        .metric = metric,
        .error = reading_error(metric),
        .index = index,
        .status = metric->status,
        .paired = metric->evidence == EVIDENCE_PAIRED,
    };
}

static void collect(Series *series, const Ledger *ledger)
{
    const Benchmark *newest = series->benchmark;
    const Benchmark *const *row = ledger_row(ledger, newest->name);
    for (size_t i = 0; row && i < series->now.index; i++) {
        const Metric *metric = row[i] ? benchmark_find_metric(row[i], series->metric->name) : NULL;
        if (!metric)
            continue;
        if (row[i]->harness != newest->harness || metric->unit != series->metric->unit) {
            series->gap = GAP_HARNESS;
        } else if (row[i]->fingerprint && newest->fingerprint &&
                   row[i]->fingerprint != newest->fingerprint) {
            series->gap = GAP_WORKLOAD;
            series->count = 0;
        } else {
            series->points[series->count++] = point_of(i, ledger->runs[i], row[i], metric);
        }
    }
}

/* A median and a mean of the same samples differ, so all runs are read in the way that the
 * candidate and most of the newest runs allow. For now the scores are these plain values. */
static void read_values(Series *series)
{
    enum { NEWEST_RUNS = 15 };
    size_t newest = MIN(series->count, NEWEST_RUNS), at_least[DETAIL_SAMPLES + 1] = { 0 };
    for (size_t i = series->count - newest; i < series->count; i++)
        for (Detail detail = 0; detail <= reading_detail(series->points[i].metric); detail++)
            at_least[detail]++;
    Detail detail = reading_detail(series->metric);
    while (2 * at_least[detail] < newest)
        detail--;
    series->now.score = reading_value_at(series->metric, detail);
    for (Point *point = series->points; point < series->points + series->count; point++)
        point->score = reading_value_at(point->metric, detail);
}

/* Zero has no logarithm, so a series that reaches it is scored in multiples of its usual size. */
static double linear_unit_of(const Series *series)
{
    double least = series->now.score, size = 0;
    for (size_t i = 0; i < series->count; i++) {
        least = MIN(least, series->points[i].score);
        size += fabs(series->points[i].score) / series->count;
    }
    if (least > 0)
        return 0;
    return size > 0 ? size : series->now.score != 0 ? fabs(series->now.score) : 1;
}

static double threshold_at(const Series *series, double value)
{
    double rise = fmax(benchmark_threshold(series->benchmark, series->metric) * fabs(value),
                       reading_floor(series->metric));
    double threshold = series->linear_unit > 0 ? rise / series->linear_unit : log1p(rise / value);
    return fmax(threshold - ROUNDING, ROUNDING);
}

/* Pairs can fail the very first run. That regression is open too, against what they measured. */
static void infer_base(Series *series)
{
    Point *first = series->points;
    if (series->count == 0 || first->status != STATUS_REGRESSED || series->linear_unit > 0 ||
        !isfinite(log1p(first->metric->paired_change)))
        return;
    memmove(first + 1, first, series->count++ * sizeof *first);
    first->steady = first->score -= fabs(log1p(first->metric->paired_change));
    first->status = STATUS_NONE;
    first->paired = false;
    first->inferred = true;
}

Series *series_new(const Ledger *ledger, size_t index, const Run *run, const Benchmark *benchmark,
                   const Metric *metric)
{
    Series *series = g_new(Series, 1);
    *series = (Series){
        .benchmark = benchmark,
        .metric = metric,
        .now = point_of(index, run, benchmark, metric),
        .points = g_new(Point, index + 2),
    };
    collect(series, ledger);
    read_values(series);
    series->linear_unit = linear_unit_of(series);
    const Point *latest = series->count ? &series->points[series->count - 1] : &series->now;
    series->threshold = threshold_at(series, latest->score);
    series->now.steady = series->now.score = score_of(series, series->now.score);
    for (Point *point = series->points; point < series->points + series->count; point++)
        point->steady = point->score = score_of(series, point->score);
    infer_base(series);
    series->open = series->count;
    return series;
}

void series_free(Series *series)
{
    if (!series)
        return;
    g_free(series->points);
    g_free(series);
}
