#include "judge/contrast.h"

#include <math.h>

#include "stats/robust.h"

enum {
    MOST_ROWS = SERIES_MOST_RERUNS + 1,
    MOST_INDEPENDENT_RUNS = 3, /* re-runs share a day and a pool of machines */
};

/* A change that no runner could explain needs no estimate of the runner. As a second way to
 * fail, that test gets only a sliver of the error rate. */
#define BLATANT_HANDICAP 20.0

/* The suite's scores are in deviations of one benchmark, and are not trusted below this. */
#define LEAST_SUITE_SCALE 0.1

/* A runner is believed to be up to this much faster than the fastest one so far. Beyond that it
 * is likelier that most of the code got faster, for which the rest must not be blamed. */
#define BELIEVABLE_SPEED 1.25

typedef struct {
    const Noise *noise;
    const Reference *references;
    const Trial *trial;
    Observation *observations; /* laid out like the trial's rows */
    SuiteScores scores[MOST_ROWS];
} Observed;

/* Of several runs the middle one counts, and of two the faster: both must be slow. */
static double consensus(double *values, size_t *count)
{
    size_t known = 0;
    for (size_t i = 0; i < *count; i++)
        if (!isnan(values[i]))
            values[known++] = values[i];
    *count = known;
    return robust_quantile(values, known, 0.5);
}

/* Welch's test with the run as the unit. The variances of both sides were learnt from the same
 * runs, so together they have no more degrees of freedom than either. */
static Estimate test(double slowdown, double variance, double df, double share, size_t runs)
{
    Estimate baseline = { .value = 0, .variance = variance * share, .df = df };
    Estimate candidate = { slowdown, variance / MIN(runs, MOST_INDEPENDENT_RUNS), df };
    Estimate difference = welch_difference(baseline, candidate);
    difference.df = fmin(difference.df, df);
    return difference;
}

static Difference difference_of(const Observed *observed, size_t series, bool raw)
{
    const Noise *noise = observed->noise;
    double slowdowns[MOST_ROWS];
    size_t runs = observed->trial->count;
    for (size_t row = 0; row < runs; row++) {
        const Observation *seen = &observed->observations[row * noise->count + series];
        slowdowns[row] = seen->deviation - (raw ? 0 : seen->expected);
    }
    double slowdown = consensus(slowdowns, &runs);
    runs *= observed->trial->averaged;

    const Observation *newest = &observed->observations[series];
    const OwnNoise *own = &noise->own[series];
    Tail tail = raw ? noise->raw_tail : noise->tail;
    double variance = (raw ? newest->raw_variance : newest->variance) * noise->optimism;
    double floor = own->floor + noise_variance(0, newest->error);
    double share = observed->references[series].share, df = fmin(tail.df, own->most_df);
    Estimate slower =
        test(slowdown, fmax(tail.scale * tail.scale * variance, floor), df, share, runs);
    Estimate faster = test(-slowdown, fmax(variance, floor), df, share, runs);
    return (Difference){
        .slowdown = slower,
        .expected = raw ? 0 : newest->expected,
        .either_way = sqrt(faster.variance),
        .slower_p = welch_p_value(slower),
        .faster_p = welch_p_value(faster),
    };
}

/* Being fast outright is no news where the runner explains most of it. */
static Difference better_of(Difference raw, Difference own)
{
    raw.slower_p = fmin(1, raw.slower_p * BLATANT_HANDICAP);
    raw.faster_p = fmin(1, raw.faster_p * BLATANT_HANDICAP);
    bool blatantly_slower = raw.slower_p < fmin(own.slower_p, 0.5);
    bool blatantly_faster =
        raw.faster_p < fmin(own.faster_p, 0.5) && own.slowdown.value < raw.slowdown.value / 2;
    return blatantly_slower || blatantly_faster ? raw : own;
}

static double suite_p_value(double score, Tail tail)
{
    double scale = fmax(tail.scale, LEAST_SUITE_SCALE);
    return welch_p_value((Estimate){ score, scale * scale, tail.df });
}

static void test_suite(Contrast *contrast, const Observed *observed)
{
    const Noise *noise = observed->noise;
    double wholes[MOST_ROWS], breadths[MOST_ROWS];
    size_t whole_count = observed->trial->count, breadth_count = whole_count;
    for (size_t row = 0; row < whole_count; row++) {
        wholes[row] = observed->scores[row].whole;
        breadths[row] = observed->scores[row].breadth / sqrt(noise->optimism);
    }
    contrast->whole_p = suite_p_value(consensus(wholes, &whole_count), noise->whole_tail);
    /* A suite that has split in two, and is faster on balance, has had a part of it improved. */
    if (observed->scores[0].balance > 0)
        contrast->breadth_p = suite_p_value(
            consensus(breadths, &breadth_count) - noise->usual_breadth, noise->breadth_tail);
}

static void observe(Observed *observed)
{
    size_t count = observed->noise->count;
    for (size_t row = 0; row < observed->trial->count; row++) {
        for (size_t i = 0, cell = row * count; i < count; i++, cell++)
            observed->observations[cell] = (Observation){
                .deviation = observed->trial->rows[cell].score - observed->references[i].score,
                .error = observed->trial->rows[cell].error,
                .inflation = 1.0 / observed->trial->averaged + observed->references[i].share,
                .muted = observed->references[i].muted,
            };
        observed->scores[row] =
            noise_observe(observed->noise, &observed->observations[row * count]);
    }
}

Contrast *contrast_new(const Noise *noise, const Reference *references, const Trial *trial)
{
    g_assert(trial->count > 0 && trial->count <= MOST_ROWS);
    g_autofree Observation *observations = g_new(Observation, trial->count * noise->count);
    Observed observed = {
        .noise = noise, .references = references, .trial = trial, .observations = observations
    };
    observe(&observed);

    double speed = observed.scores[0].speed;
    bool knows_runner =
        noise->loadings && speed >= BELIEVABLE_SPEED * noise->fastest - DEFAULT_THRESHOLD;
    Contrast *contrast = g_new(Contrast, 1);
    *contrast = (Contrast){
        .raw = g_new(Difference, noise->count),
        .best = g_new(Difference, noise->count),
        .whole_p = 1,
        .breadth_p = 1,
        .speed = knows_runner ? speed : 0,
    };
    for (size_t i = 0; i < noise->count; i++) {
        contrast->best[i] = contrast->raw[i] = difference_of(&observed, i, true);
        if (knows_runner || (noise->loadings && references[i].is_open))
            contrast->best[i] = better_of(contrast->raw[i], difference_of(&observed, i, false));
    }
    if (noise->loadings)
        test_suite(contrast, &observed);
    return contrast;
}

void contrast_free(Contrast *contrast)
{
    if (!contrast)
        return;
    g_free(contrast->raw);
    g_free(contrast->best);
    g_free(contrast);
}
