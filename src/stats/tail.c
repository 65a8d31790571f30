/* Peaks over a threshold (Davison and Smith 1990, J. R. Statist. Soc. B 52), within the family of
 * t distributions: a high quantile sets the scale, and the values beyond it choose the degrees of
 * freedom. The bulk has no say, since a sharp peak in the middle tells nothing about the tail. */
#include "stats/tail.h"

#include <glib.h>
#include <gsl/gsl_cdf.h>
#include <math.h>

#include "stats/robust.h"

enum { FEWEST_FOR_A_TAIL = 30 };

/* The share of the values that counts as the tail. */
#define TAIL_SHARE 0.15

/* In multiples of the tail's edge. One freak must not set the cut-off for everything. */
#define FARTHEST_PEAK 10.0

/* A log-normal prior: timings have heavy tails until a long history shows otherwise. */
#define USUAL_DF 8.0
#define LOG_DF_SPREAD 0.5

/* `peaks` are in multiples of the tail's edge, which is `edge_t` on the scale of t. */
static double log_posterior(const double *peaks, size_t count, double df, double edge_t)
{
    double constant = lgamma((df + 1) / 2) - lgamma(df / 2) - log(df) / 2 + log(edge_t), logs = 0;
    for (size_t i = 0; i < count; i++)
        logs += log(1 + peaks[i] * peaks[i] * edge_t * edge_t / df);
    return count * constant - (df + 1) / 2 * logs - pow(log(df / USUAL_DF) / LOG_DF_SPREAD, 2) / 2;
}

static Tail fit_peaks(double *values, size_t count)
{
    static const double choices[] = { 3, 3.5, 4, 5, 6, 8, 11, 15, 20, 30 };
    double edge = robust_quantile(values, count, 1 - TAIL_SHARE + 1.0 / count);
    if (!(edge > 0))
        return (Tail){ .scale = 0, .df = USUAL_DF };
    size_t peak_count = 0;
    for (size_t i = 0; i < count; i++)
        if (values[i] > edge)
            values[peak_count++] = fmin(values[i] / edge, FARTHEST_PEAK);

    Tail tail = { 0 };
    double best = -INFINITY;
    for (size_t i = 0; i < G_N_ELEMENTS(choices); i++) {
        double edge_t = gsl_cdf_tdist_Qinv(TAIL_SHARE, choices[i]);
        double posterior = log_posterior(values, peak_count, choices[i], edge_t);
        if (posterior < best)
            break;
        best = posterior;
        tail = (Tail){ .scale = edge / edge_t, .df = choices[i] };
    }
    return tail;
}

Tail tail_fit(double *values, size_t count, double independent)
{
    Tail tail = { .df = USUAL_DF };
    if (count < FEWEST_FOR_A_TAIL) {
        tail.scale = robust_spread(values, count);
    } else {
        tail = fit_peaks(values, count);
        independent = fmax(independent / 2, fmin(independent, FEWEST_FOR_A_TAIL / 2.0));
    }
    /* Doubt about the scale thickens the tail, as it does in Student's own problem. */
    tail.df = 1 / hypot(1 / tail.df, 1 / fmax(independent, 1));
    return tail;
}
