#include "stats/robust.h"

#include <glib.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

double robust_median(double *values, size_t count)
{
    return count ? gsl_stats_median(values, 1, count) : NAN;
}

double robust_quantile(double *values, size_t count, double fraction)
{
    return count ? gsl_stats_select(values, 1, count, (size_t)(fraction * (count - 1))) : NAN;
}

double robust_spread(double *values, size_t count)
{
    const double start_quantile = 0.75, start_in_sd = 1.15, limit_in_sd = 3.5;
    enum { ROUNDS = 2 };
    if (count == 0)
        return 0;
    for (size_t i = 0; i < count; i++)
        values[i] = fabs(values[i]);
    double spread = robust_quantile(values, count, start_quantile) / start_in_sd;
    for (int round = 0; round < ROUNDS; round++) {
        double squares = 0, limit = limit_in_sd * spread;
        for (size_t i = 0; i < count; i++)
            squares += MIN(values[i], limit) * MIN(values[i], limit);
        spread = sqrt(squares / count);
    }
    return spread;
}

/* Puts `value` in the place of sorted[at], and moves it to where the order wants it. */
static void replace_sorted(double *sorted, size_t count, size_t at, double value)
{
    for (; at > 0 && sorted[at - 1] > value; at--)
        sorted[at] = sorted[at - 1];
    for (; at + 1 < count && sorted[at + 1] < value; at++)
        sorted[at] = sorted[at + 1];
    sorted[at] = value;
}

/* GSL's moving median pads or shrinks the window at the ends, where it matters most here. */
void robust_running_median(const double *values, size_t count, size_t width, double *medians)
{
    g_assert(width > 0 && width <= ROBUST_WIDEST_WINDOW);
    double sorted[ROBUST_WIDEST_WINDOW] = { 0 };
    width = MIN(width, count);
    for (size_t i = 0; i < width; i++)
        replace_sorted(sorted, i + 1, i, values[i]);
    for (size_t i = 0; i < count; i++) {
        size_t entering = i + (width - 1) / 2;
        if (entering >= width && entering < count) {
            size_t at = 0;
            for (size_t j = 0; j < width; j++)
                at += sorted[j] < values[entering - width];
            replace_sorted(sorted, width, at, values[entering]);
        }
        medians[i] = (sorted[(width - 1) / 2] + sorted[width / 2]) / 2;
    }
}
