#include "stats/steps.h"

#include <glib.h>
#include <math.h>

#include "stats/robust.h"

enum { SHORTEST_RAMP = 4, RAMP_ROUNDS = 4 };

/* In deviations of the noise. A step is the best of many places tried in many sequences, and
 * real noise wanders, so it has to be far beyond the usual 2 or 3. */
#define STEP_SIGNIFICANCE 5.5
#define RAMP_SIGNIFICANCE 3.0
#define SPIKE_LIMIT 2.0

/* A rise is not gradual if more than this share of it comes at one place. */
#define LARGEST_JUMP_SHARE 0.65

/* With this few values, doubt about the noise doubles the variance that a step is held against. */
#define FEW_VALUES 8.0

double steps_noise(const double *values, size_t count)
{
    if (count < 2)
        return 0;
    g_autofree double *differences = g_new(double, count - 1);
    for (size_t i = 1; i < count; i++)
        differences[i - 1] = values[i] - values[i - 1];
    return robust_spread(differences, count - 1) / G_SQRT2;
}

void steps_despike(double *values, size_t count, double noise)
{
    g_autofree double *medians = g_new(double, count);
    robust_running_median(values, count, 2 * STEPS_SHORTEST_LEVEL - 1, medians);
    double limit = SPIKE_LIMIT * noise;
    for (size_t i = 0; i < count; i++)
        values[i] = CLAMP(values[i], medians[i] - limit, medians[i] + limit);
}

typedef struct {
    const double *values;
    size_t count;
    double *sums;    /* sums[i] adds up the values before i */
    double *moments; /* the same, of each value times its index */
} Sequence;

static Sequence sequence_of(const double *values, size_t count, double *storage)
{
    Sequence sequence = { values, count, storage, storage + count + 1 };
    sequence.sums[0] = sequence.moments[0] = 0;
    for (size_t i = 0; i < count; i++) {
        sequence.sums[i + 1] = sequence.sums[i] + (values[i] - values[0]);
        sequence.moments[i + 1] = sequence.moments[i] + (values[i] - values[0]) * i;
    }
    return sequence;
}

static double mean_between(const Sequence *sequence, size_t begin, size_t end)
{
    return (sequence->sums[end] - sequence->sums[begin]) / (end - begin);
}

/* Binary segmentation (Scott and Knott 1974, Biometrics 30): returns the split of [begin, end)
 * that explains most, or 0 if that is no more than `least_gain` or too small a step. */
static size_t best_split(const Sequence *sequence, size_t begin, size_t end, double least_gain,
                         double smallest)
{
    size_t best = 0;
    double best_step = 0;
    for (size_t at = begin + STEPS_SHORTEST_LEVEL; at + STEPS_SHORTEST_LEVEL <= end; at++) {
        double step = mean_between(sequence, at, end) - mean_between(sequence, begin, at);
        double gain = step * step * (at - begin) * (end - at) / (end - begin);
        if (gain > least_gain) {
            least_gain = gain;
            best = at;
            best_step = step;
        }
    }
    return fabs(best_step) >= smallest ? best : 0;
}

static size_t next_start(const bool *starts, size_t after, size_t count)
{
    for (after++; after < count && !starts[after];)
        after++;
    return after;
}

/* A young last level must hold in every one of its values: a few lucky ones are not enough. */
static bool is_unsettled(const double *values, const Sequence *calm, size_t begin, size_t at)
{
    if (calm->count - at >= 2 * STEPS_SHORTEST_LEVEL)
        return false;
    double before = calm->values[0] + mean_between(calm, begin, at);
    double after = calm->values[0] + mean_between(calm, at, calm->count);
    for (size_t i = calm->count - STEPS_SHORTEST_LEVEL; i < calm->count; i++)
        if (fabs(values[i] - before) < fabs(values[i] - after))
            return true;
    return false;
}

void steps_find(const double *values, size_t count, double noise, double smallest, bool *starts)
{
    if (count < 2 * STEPS_SHORTEST_LEVEL)
        return;
    g_autofree double *despiked = g_memdup2(values, count * sizeof(double));
    steps_despike(despiked, count, noise);
    g_autofree double *storage = g_new(double, 2 * (count + 1));
    Sequence calm = sequence_of(despiked, count, storage);
    double least_gain = pow(STEP_SIGNIFICANCE * noise, 2) * (1 + FEW_VALUES / count);
    for (size_t begin = 0; begin < count;) {
        size_t end = next_start(starts, begin, count);
        size_t split = best_split(&calm, begin, end, least_gain, smallest);
        if (split && !(end == count && is_unsettled(values, &calm, begin, split)))
            starts[split] = true;
        else
            begin = end;
    }
}

typedef struct {
    Ramp ramp;
    double gain; /* the sum of squares that it explains; negative where it falls */
} RampFit;

/* Regresses the values on the ramp's shape: 0, then evenly up to 1. */
static RampFit fit_ramp(const Sequence *sequence, size_t from, size_t to, double steepest)
{
    size_t count = sequence->count;
    const double *sums = sequence->sums, *moments = sequence->moments;
    double length = to - from, plateau = count - to;
    double shape = plateau + (length - 1) / 2;
    double squares = plateau + (length - 1) * (2 * length - 1) / (6 * length);
    double products = sums[count] - sums[to] +
                      (moments[to] - moments[from] - from * (sums[to] - sums[from])) / length;
    double covariance = products - shape * sums[count] / count;
    double variance = squares - shape * shape / count;
    double rise = fmin(covariance / variance, steepest * length);
    return (RampFit){ { from, to, rise }, fabs(rise) * (2 * covariance - rise * variance) };
}

static void try_ramp(const Sequence *sequence, size_t from, size_t to, RampFit *best)
{
    RampFit fit = fit_ramp(sequence, from, to, INFINITY);
    if (fit.gain > best->gain)
        *best = fit;
}

double steps_climb_advantage(const double *values, size_t count, double steepest)
{
    g_autofree double *storage = g_new(double, 2 * (count + 1));
    Sequence sequence = sequence_of(values, count, storage);
    double climb = -INFINITY;
    for (size_t from = 0; from + 2 < count; from++)
        climb = fmax(climb, fit_ramp(&sequence, from, count - 1, steepest).gain);
    return climb - fit_ramp(&sequence, count - 2, count - 1, INFINITY).gain;
}

static double jump_at(const Sequence *sequence, size_t at)
{
    return mean_between(sequence, at, MIN(at + STEPS_SHORTEST_LEVEL, sequence->count)) -
           mean_between(sequence, at - MIN(at, STEPS_SHORTEST_LEVEL), at);
}

Ramp steps_fit_ramp(const double *values, size_t count, double noise)
{
    g_autofree double *storage = g_new(double, 2 * (count + 1));
    Sequence sequence = sequence_of(values, count, storage);
    RampFit step = { { 0, 1, 0 }, -INFINITY };
    for (size_t to = 1; to < count; to++)
        try_ramp(&sequence, to - 1, to, &step);

    /* Moves one end at a time, which finds the best ramp without trying every pair. */
    RampFit ramp = step;
    try_ramp(&sequence, 0, count - 1, &ramp);
    for (int round = 0; round < RAMP_ROUNDS; round++) {
        for (size_t from = 0; from < ramp.ramp.to; from++)
            try_ramp(&sequence, from, ramp.ramp.to, &ramp);
        for (size_t to = ramp.ramp.from + 1; to < count; to++)
            try_ramp(&sequence, ramp.ramp.from, to, &ramp);
    }
    bool is_gradual = ramp.ramp.to - ramp.ramp.from >= SHORTEST_RAMP &&
                      jump_at(&sequence, step.ramp.to) < LARGEST_JUMP_SHARE * ramp.ramp.rise &&
                      ramp.gain - step.gain > pow(RAMP_SIGNIFICANCE * noise, 2);
    return is_gradual ? ramp.ramp : step.ramp;
}
