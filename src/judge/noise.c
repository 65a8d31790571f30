#include "judge/noise.h"

#include <math.h>

#include "stats/robust.h"

/* A run whose iterations disagree is less sure, but its value already leaves a stalled iteration
 * out: beyond this many spreads, only a fraction of the error counts. */
#define ERROR_LIMIT 1.5
#define STALL_SHARE 0.3

/* The belief that a run is as calm as usual weighs as much as this many benchmarks. */
#define CALM_PRIOR 4.0

/* In typical deviations: no one benchmark counts for more than this in a score of the suite. */
#define INFLUENCE_LIMIT 2.5

/* For breadth, being slow outright only has to confirm what the residuals show. */
#define OUTRIGHT_WEIGHT 1.5

double noise_variance(double spread, double error)
{
    double counted = MIN(error, ERROR_LIMIT * spread), stall = STALL_SHARE * error;
    return spread * spread + counted * counted + stall * stall;
}

static bool has_say(const Observation *seen)
{
    return !isnan(seen->deviation) && !seen->muted;
}

/* Returns the slowdown of all the series that no pattern of the runners explains. */
static double explain_runner(const Noise *noise, Observation *observations)
{
    g_autofree Cell *cells = g_new(Cell, noise->count);
    for (size_t i = 0; i < noise->count; i++) {
        const Observation *seen = &observations[i];
        cells[i].value = has_say(seen) ? seen->deviation : NAN;
        cells[i].variance = noise_variance(noise->own[i].spread, seen->error) * seen->inflation;
    }
    factors_explain(noise->loadings, cells, noise->count);
    for (size_t i = 0; i < noise->count; i++) {
        Observation *seen = &observations[i];
        seen->expected = cells[i].expected;
        seen->fitted = cells[i].fitted;
        seen->variance = cells[i].variance / seen->inflation + cells[i].doubt;
    }
    return factors_common_shift(noise->loadings, cells, noise->count);
}

/* The known deviations of a run in units of their noise, with and without the runner's part. */
typedef struct {
    double *raw, *own, *scratch;
    size_t count;
    double own_limit;
    double raw_unit; /* the mean of what a deviation of 1 would be in `raw` */
} Standardised;

static void standardise(const Observation *observations, size_t count, Standardised *run)
{
    for (const Observation *seen = observations; seen < observations + count; seen++) {
        if (!has_say(seen))
            continue;
        double own = (seen->deviation - seen->expected) / sqrt(seen->variance * seen->inflation);
        run->raw[run->count] = seen->deviation / sqrt(seen->raw_variance * seen->inflation);
        run->raw_unit += 1 / sqrt(seen->raw_variance * seen->inflation);
        run->own[run->count] = own;
        run->scratch[run->count++] = fabs(own);
    }
    run->raw_unit /= MAX(run->count, 1);
    double typical = ROBUST_MAD_TO_SD * robust_median(run->scratch, run->count);
    run->own_limit = INFLUENCE_LIMIT * fmax(1, typical);
}

/* On a busy runner every benchmark is erratic, so each one's variance is scaled by how far the
 * others stray: the conditional variance of a multivariate t (Ding 2016, Am. Statist. 70). */
static void scale_by_unrest(Observation *observations, size_t count, const Standardised *run)
{
    double squares = 0, limit = run->own_limit * run->own_limit;
    for (size_t i = 0; i < run->count; i++)
        squares += run->scratch[i] = MIN(run->own[i] * run->own[i], limit);
    const double *square = run->scratch;
    for (Observation *seen = observations; seen < observations + count; seen++)
        if (has_say(seen))
            seen->variance *= seen->unrest =
                (CALM_PRIOR + squares - *square++) / (CALM_PRIOR + run->count - 1);
}

static double score_balance(const Standardised *run)
{
    for (size_t i = 0; i < run->count; i++)
        run->scratch[i] = run->raw[i];
    double limit = robust_median(run->scratch, run->count) + INFLUENCE_LIMIT / 2, sum = 0;
    for (size_t i = 0; i < run->count; i++)
        sum += MIN(run->raw[i], limit);
    return sum / run->count;
}

/* When half the suite slows down, the runner's speed takes up part of it and the run looks
 * erratic. But a slow runner leaves no residuals, and an odd one is not slow outright. */
static double score_breadth(const Standardised *run, double raw_scale)
{
    for (size_t i = 0; i < run->count; i++)
        run->scratch[i] =
            fmin(fmin(run->own[i], run->own_limit), OUTRIGHT_WEIGHT * run->raw[i] / raw_scale);
    double middle = robust_median(run->scratch, run->count), excess = 0;
    for (size_t i = 0; i < run->count; i++)
        excess += MAX(run->scratch[i] - middle, 0);
    return middle + excess / (run->count / 2.0); /* the mean of the upper half */
}

SuiteScores noise_observe(const Noise *noise, Observation *observations)
{
    SuiteScores scores = { .whole = NAN, .breadth = NAN };
    for (size_t i = 0; i < noise->count; i++) {
        Observation *seen = &observations[i];
        seen->variance = seen->raw_variance = noise_variance(noise->own[i].raw_spread, seen->error);
        seen->expected = seen->fitted = 0;
        seen->unrest = 1;
    }
    if (!noise->loadings)
        return scores;

    double shift = explain_runner(noise, observations);
    for (size_t i = 0; i < noise->count; i++)
        scores.speed += observations[i].expected / noise->count;
    g_autofree double *storage = g_new(double, 3 * noise->count);
    Standardised run = { .raw = storage,
                         .own = storage + noise->count,
                         .scratch = storage + 2 * noise->count };
    standardise(observations, noise->count, &run);
    if (run.count == 0)
        return scores;
    scale_by_unrest(observations, noise->count, &run);
    scores.balance = score_balance(&run);
    scores.whole =
        (1 - noise->pattern_weight) * scores.balance + noise->pattern_weight * shift * run.raw_unit;
    scores.breadth = score_breadth(&run, noise_slow_side(noise));
    return scores;
}

double noise_slow_side(const Noise *noise)
{
    const double least = 0.4;
    return fmax(noise->raw_tail.scale, least);
}

void noise_free(Noise *noise)
{
    if (!noise)
        return;
    g_free(noise->own);
    g_free(noise->loadings);
    g_free(noise);
}
