/* Maximum likelihood over a grid of degrees of freedom, with the scale from the EM iteration of
 * Lange, Little and Taylor (1989, JASA 84). */
#include "stats/tail.h"

#include <glib.h>
#include <math.h>

#include "stats/robust.h"

enum {
    FEWEST_FOR_ONE_SIDE = 20, /* below this, the lower side is needed to learn the scale */
    EM_ROUNDS = 5,
    FACTORS_PER_LOG = 4,
};

/* A log-normal prior: timings have heavy tails until a long history shows otherwise. */
#define USUAL_DF 8.0
#define LOG_DF_SPREAD 0.5

/* Keeps the likelihood finite where most values are exactly zero. */
#define SMALLEST_VARIANCE 1e-12

static const double df_grid[] = { 2, 2.5, 3, 4, 5, 6, 8, 11, 15, 20, 30 };
enum { USUAL_DF_INDEX = 6 };

typedef struct {
    double variance, likelihood;
} Fit;

static Fit fit_with_df(const double *squares, size_t count, double df, double variance)
{
    for (int round = 0; round < EM_ROUNDS; round++) {
        double sum = 0;
        for (size_t i = 0; i < count; i++)
            sum += squares[i] / (df * variance + squares[i]);
        variance = fmax(SMALLEST_VARIANCE, (df + 1) * variance * sum / count);
    }
    double logs = 0;
    for (size_t i = 0; i < count;) {
        double product = 1;
        for (size_t end = MIN(count, i + FACTORS_PER_LOG); i < end; i++)
            product *= 1 + squares[i] / (df * variance);
        logs += log(product);
    }
    double constant = lgamma((df + 1) / 2) - lgamma(df / 2) - log(df * variance) / 2;
    double prior = -pow(log(df / USUAL_DF) / LOG_DF_SPREAD, 2) / 2;
    return (Fit){ variance, count * constant - (df + 1) / 2 * logs + prior };
}

/* The likelihood has one peak in practice, so this climbs to it from the usual value. */
static Tail fit_squares(double *squares, size_t count)
{
    double start =
        fmax(SMALLEST_VARIANCE, pow(ROBUST_MAD_TO_SD, 2) * robust_median(squares, count));
    int at = USUAL_DF_INDEX;
    Fit best = fit_with_df(squares, count, df_grid[at], start);
    for (int step = -1; step <= 1 && at == USUAL_DF_INDEX; step += 2) {
        while (at + step >= 0 && at + step < (int)G_N_ELEMENTS(df_grid)) {
            Fit fit = fit_with_df(squares, count, df_grid[at + step], best.variance);
            if (!(fit.likelihood > best.likelihood))
                break;
            best = fit;
            at += step;
        }
    }
    /* Values that hardly ever differ from zero say nothing about the shape of a tail. */
    return (Tail){ sqrt(best.variance), start > SMALLEST_VARIANCE ? df_grid[at] : USUAL_DF };
}

/* Moves the upper side to the front and returns its size. Zeros are shared between the sides. */
static size_t keep_upper_side(double *values, size_t count)
{
    size_t kept = 0, zeros = 0;
    for (size_t i = 0; i < count; i++)
        if (values[i] > 0 || (values[i] == 0 && zeros++ % 2 == 0))
            values[kept++] = values[i];
    return kept;
}

Tail tail_fit(double *values, size_t count, double independent)
{
    if (count >= FEWEST_FOR_ONE_SIDE) {
        count = keep_upper_side(values, count);
        independent = fmax(independent / 2, fmin(independent, FEWEST_FOR_ONE_SIDE / 2.0));
    }
    if (count == 0)
        return (Tail){ .scale = 1, .df = 1 };
    for (size_t i = 0; i < count; i++)
        values[i] *= values[i];
    Tail tail = fit_squares(values, count);
    /* Doubt about the scale thickens the tail as it does in Student's own problem. */
    tail.df = 1 / hypot(1 / tail.df, 1 / fmax(independent, 1));
    return tail;
}
