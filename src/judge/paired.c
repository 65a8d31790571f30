#include "judge/paired.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

#include "judge/reading.h"
#include "stats/sequential.h"

/* A count that varies by less than this share of the threshold is as good as exact. */
static const double EXACT_SHARE = 0.25;

typedef struct {
    double least, most;
} Range;

PairedSeries *paired_series_new(const Benchmark *benchmark, const Metric *metric)
{
    PairedSeries *series = g_new0(PairedSeries, 1);
    series->result = result_new(benchmark, metric);
    series->result->status = STATUS_INCONCLUSIVE;
    series->result->evidence = EVIDENCE_PAIRED;
    series->informative = metric->informative;
    series->repeatable = reading_is_repeatable(metric);
    series->floor = reading_floor(metric);
    for (Side side = 0; side < SIDE_COUNT; side++)
        series->values[side] = g_array_new(FALSE, FALSE, sizeof(double));
    return series;
}

void paired_series_free(PairedSeries *series)
{
    if (!series)
        return;
    result_free(series->result);
    for (Side side = 0; side < SIDE_COUNT; side++)
        g_array_unref(series->values[side]);
    g_free(series);
}

void paired_series_add(PairedSeries *series, double baseline, double candidate)
{
    g_array_append_val(series->values[SIDE_BASELINE], baseline);
    g_array_append_val(series->values[SIDE_CANDIDATE], candidate);
}

static const double *values_of(const PairedSeries *series, Side side)
{
    return &g_array_index(series->values[side], double, 0);
}

static Range range_of(const PairedSeries *series, Side side)
{
    Range range;
    gsl_stats_minmax(&range.least, &range.most, values_of(series, side), 1,
                     series->values[side]->len);
    return range;
}

static bool is_exact(const PairedSeries *series)
{
    const Result *result = series->result;
    for (Side side = 0; side < SIDE_COUNT; side++) {
        Range range = range_of(series, side);
        if (range.most - range.least > EXACT_SHARE * result->threshold * range.least)
            return false;
    }
    return series->repeatable;
}

/* Turns a logarithm of candidate / baseline into one that rises for the worse, and back. */
static double worse(const Result *result, double logarithm)
{
    return result->direction == DIRECTION_HIGHER ? -logarithm : logarithm;
}

/* A count of allocations, say, can be zero, where a ratio has no logarithm. */
static double log_ratio(double baseline, double candidate)
{
    if (baseline > 0 && candidate > 0)
        return log(candidate / baseline);
    return baseline == candidate ? 0
                                 : (candidate - baseline) / fmax(fabs(baseline), fabs(candidate));
}

/* In the logarithms that the test sees. */
static double effective_threshold(const Result *result, double floor)
{
    return log1p(fmax(result->threshold, result->baseline > 0 ? floor / result->baseline : 0));
}

bool paired_result_clears(const Result *result)
{
    double floor = reading_floor(&(Metric){ .name = result->metric, .unit = result->unit });
    double worst = result->direction == DIRECTION_HIGHER ? result->low : result->high;
    return worse(result, log1p(worst)) <= effective_threshold(result, floor);
}

/* One pair is enough to clear; an alarm waits for a second, to show that the counts repeat. */
static SequentialLook exact_look(const double *differences, size_t count, double threshold)
{
    double estimate = sequential_centre(differences, count);
    SequentialAnswer alarm = estimate > 0 ? SEQUENTIAL_ROSE : SEQUENTIAL_FELL;
    SequentialAnswer answer = estimate == 0 || fabs(estimate) < threshold ? SEQUENTIAL_BELOW
                              : count > 1                                 ? alarm
                                                                          : SEQUENTIAL_OPEN;
    return (SequentialLook){ answer, count, estimate, estimate, estimate, NAN };
}

/* A peak that jumps between a few levels never gives a narrow interval. It is unchanged when both
 * sides visit the same levels, about equally often. */
static bool steps_match(const PairedSeries *series, const SequentialLook *look, double threshold)
{
    static const double NO_HINT_P_VALUE = 0.2;
    if (series->floor == 0 || look->count < SEQUENTIAL_FIRST_LOOK)
        return false;
    Range before = range_of(series, SIDE_BASELINE), after = range_of(series, SIDE_CANDIDATE);
    return log_ratio(before.least, after.least) < threshold &&
           log_ratio(before.most, after.most) < threshold && look->p_value > NO_HINT_P_VALUE;
}

static void put_numbers(PairedSeries *series, const SequentialLook *look)
{
    Result *result = series->result;
    double candidate = sequential_centre(values_of(series, SIDE_CANDIDATE), look->count);
    result->p_value = look->p_value;
    result->detectable = fmax(expm1((look->high - look->low) / 2), 0);
    if (result->baseline > 0 && candidate > 0) {
        double one = expm1(worse(result, look->low)), other = expm1(worse(result, look->high));
        result->change = expm1(worse(result, look->estimate));
        result->candidate = result->baseline * (1 + result->change);
        result->low = fmin(one, other);
        result->high = fmax(one, other);
    } else {
        result->candidate = candidate;
        result->change = candidate == result->baseline ? 0 : candidate / result->baseline - 1;
        result->low = result->high = look->answer == SEQUENTIAL_OPEN ? NAN : result->change;
    }
    if (isnan(look->low))
        result->detectable = NAN;
}

void paired_series_judge(PairedSeries *series, double alarm_rate)
{
    static const Status statuses[] = {
        [SEQUENTIAL_OPEN] = STATUS_INCONCLUSIVE,
        [SEQUENTIAL_ROSE] = STATUS_REGRESSED,
        [SEQUENTIAL_FELL] = STATUS_IMPROVED,
        [SEQUENTIAL_BELOW] = STATUS_UNCHANGED,
    };
    size_t count = sequential_last_look(series->values[SIDE_BASELINE]->len);
    if (series->settled || count == series->judged)
        return;
    series->judged = count;

    Result *result = series->result;
    const double *baseline = values_of(series, SIDE_BASELINE);
    g_autofree double *differences = g_new(double, count);
    for (size_t i = 0; i < count; i++)
        differences[i] =
            worse(result, log_ratio(baseline[i], values_of(series, SIDE_CANDIDATE)[i]));
    result->baseline = sequential_centre(baseline, count);

    SequentialRule rule = { effective_threshold(result, series->floor), alarm_rate };
    SequentialLook look = is_exact(series) ? exact_look(differences, count, rule.threshold)
                                           : sequential_test(differences, count, rule);
    put_numbers(series, &look);
    result->status = statuses[look.answer];

    /* No regression, but it looks like an improvement: see whether it is one. */
    bool promising = look.answer == SEQUENTIAL_BELOW && look.estimate < -rule.threshold;
    series->settled = look.answer != SEQUENTIAL_OPEN && !promising;
    if (!series->settled && steps_match(series, &look, rule.threshold)) {
        result->status = STATUS_UNCHANGED;
        result->low = result->high = result->detectable = NAN;
        series->settled = true;
    }
}
