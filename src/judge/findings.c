#include "judge/findings.h"

#include <math.h>

#include "judge/levels.h"
#include "stats/steps.h"

/* How far before its first flagged run a slowdown may have begun. */
enum { LOOK_BACK_RUNS = 40 };

/* In deviations: how far the newest run must have fallen to end a step that nobody flagged. */
#define RECOVERY_DEVIATIONS 3.0

/* A drift is a benchmark's own if this share of it is left without the runners' speeds. */
#define OWN_DRIFT_SHARE 0.5

/* It came in after point `from`, up to and including point `to`. */
typedef struct {
    FindingKind kind;
    size_t from, to;
    double before, after;
} Span;

/* Where pairs measured every failure, they know its size better than runs on unlike runners. */
static Span span_of_failures(const Series *series)
{
    Span span = { FINDING_REGRESSION, series->open - 1, series->open,
                  levels_before(series, series->open).score,
                  levels_before(series, series->count).score };
    double paired_rise = 0;
    for (size_t i = series->open; i < series->count; i++) {
        const Point *point = &series->points[i];
        if (point->status != STATUS_REGRESSED)
            continue;
        span.to = i;
        if (point->starts_level)
            paired_rise += point->paired ? fabs(log1p(point->metric->paired_change)) : NAN;
    }
    if (isfinite(paired_rise) && series->linear_unit == 0)
        span.after = span.before + paired_rise;
    return span;
}

static Ramp fit_shape(const Series *series, size_t begin, size_t calm_end, bool raw)
{
    g_autofree double *scores = g_new(double, series->count);
    for (size_t i = 0; i < series->count; i++)
        scores[i] = series->points[i].score - (raw ? 0 : series->points[i].tide);
    double noise = fmax(steps_noise(scores, series->count), SERIES_LEAST_NOISE);
    if (calm_end > begin)
        steps_despike(scores + begin, calm_end - begin, noise);
    return steps_fit_ramp(scores + begin, series->count - begin, noise);
}

static bool is_gradual(Ramp ramp)
{
    return ramp.to - ramp.from > 1;
}

/* Fits a step or a ramp to the points from `begin` on, despiked up to `calm_end`. A drift of the
 * whole suite shows only in the raw scores, and on unlike runners that of one benchmark shows only
 * without their speeds. */
static Span span_by_shape(const Series *series, size_t begin, size_t calm_end)
{
    Ramp raw = fit_shape(series, begin, calm_end, true);
    Ramp own = fit_shape(series, begin, calm_end, false);
    bool is_own = is_gradual(own) && own.rise > OWN_DRIFT_SHARE * raw.rise;
    Ramp ramp = is_own ? own : raw;
    Span span = { .kind = is_gradual(ramp) ? FINDING_DRIFT : FINDING_STEP,
                  .from = begin + ramp.from,
                  .to = begin + ramp.to };
    span.before =
        levels_median(series, span.from + 1 - MIN(ramp.from + 1, LEVELS_WINDOW), span.from + 1);
    span.after = levels_median(series, MAX(span.to, levels_before(series, series->count).begin),
                               series->count);
    return span;
}

/* The first flagged run was inherited, so the step is older: on a fast runner it may not have
 * shown in the raw score at all. */
static Span span_of_late_step(const Series *series)
{
    size_t open = series->open;
    Level before = levels_before(series, open);
    Span span = { FINDING_STEP, 0, open, before.score, levels_before(series, series->count).score };
    while (span.to > before.begin + 1 &&
           series->points[span.to - 1].steady > (span.before + span.after) / 2)
        span.to--;
    span.from = MAX(MIN(span.to, open - 1), 1) - 1;
    return span;
}

static double rise_in_failures(const Series *series)
{
    double rise = 0;
    for (size_t i = series->open; i < series->count; i++)
        if (series->points[i].status == STATUS_REGRESSED)
            rise += series->points[i].score - series->points[i - 1].score;
    return rise;
}

/* Noise can make one commit of a drift fail; it is a drift still if most came from the others. */
static Span span_of_open(const Series *series)
{
    size_t open = series->open;
    size_t begin = MAX(open - MIN(open, LOOK_BACK_RUNS), MIN(series->accepted, open - 1));
    Span shape = span_by_shape(series, begin, open - MIN(open, STEPS_SHORTEST_LEVEL));
    bool failed = series->points[open].status == STATUS_REGRESSED;
    Span flagged = failed ? span_of_failures(series) : span_of_late_step(series);
    bool is_drift = shape.kind == FINDING_DRIFT && shape.to >= open &&
                    rise_in_failures(series) < (shape.after - shape.before) / 2 &&
                    (!failed || shape.to >= open + STEPS_SHORTEST_LEVEL);
    return is_drift ? shape : flagged;
}

/* Looks for a rise from the lowest level since the last acceptance to the present one. */
static bool find_unflagged_span(const Series *series, Span *span)
{
    size_t present = levels_start(series, series->count), lowest_begin = 0;
    double lowest = INFINITY;
    for (size_t begin = series->accepted, end; begin < present; begin = end) {
        end = levels_end(series, begin);
        double level = levels_median(series, begin, end);
        if (level < lowest + series->threshold / 2) {
            lowest = fmin(lowest, level);
            lowest_begin = begin;
        }
    }
    double level = levels_before(series, series->count).score;
    double fall = level - series->points[series->count - 1].score;
    if (!(level - lowest >= series->threshold) ||
        fall > fmax((level - lowest) / 2, RECOVERY_DEVIATIONS * series->noise))
        return false;
    *span = span_by_shape(series, lowest_begin, series->count);
    /* Between re-runs of one commit, it is the machines that changed. */
    return span->after - span->before >= series->threshold &&
           !ledger_same_code(series->points[span->from].run, series->points[span->to].run);
}

void findings_add(const Series *series, GPtrArray *findings)
{
    if (!series->benchmark->gated || series->metric->informative || series->count == 0)
        return;
    Span span;
    if (series->open < series->count)
        span = span_of_open(series);
    else if (series->gap == GAP_CPU || !find_unflagged_span(series, &span))
        return;
    /* Fast runners can hide it in the raw scores, but it took the threshold to open it. */
    span.after = fmax(span.after, span.before + series->threshold);
    const Point *from = &series->points[span.from];
    Finding *finding = g_new(Finding, 1);
    *finding = (Finding){
        .name = series->benchmark->name,
        .metric = series->metric->name,
        .kind = span.kind,
        .change = series_change(series, span.before, span.after),
        .from = from->inferred ? NULL : g_strdup(from->run->commit),
        .to = g_strdup(series->points[span.to].run->commit),
    };
    g_ptr_array_add(findings, finding);
}
