#include "judge/alarms.h"

#include <math.h>

#include "stats/holm.h"
#include "stats/robust.h"

/* How the error rate is shared out (Bonferroni). What is left over is a margin for real tails,
 * which no model fits exactly. */
#define OWN_SHARE 0.6
#define WHOLE_SHARE 0.08
#define BREADTH_SHARE 0.04

/* A slowdown that would be significant at this many times the error rate is in doubt. */
#define DOUBT_FACTOR 8.0

/* To share the blame for the suite, a series must be slower by this many deviations. */
#define BLAME_DEVIATIONS 1.5

double alarms_level(const Noise *noise, double alpha)
{
    return OWN_SHARE * alpha / noise->count;
}

static Alarm own_alarm(const Contrast *contrast, size_t index, double threshold, double p_value,
                       double alpha)
{
    if (contrast->best[index].slowdown.value < threshold || p_value > DOUBT_FACTOR * alpha)
        return ALARM_NONE;
    /* What looks like a fast runner may be all the other benchmarks getting faster, so nothing
     * fails unless it is also slower outright. */
    bool slower_outright = contrast->raw[index].slowdown.value >= threshold / 2;
    return p_value <= alpha && slower_outright ? ALARM_OWN : ALARM_DOUBT;
}

static void blame_suite(const Contrast *contrast, Series *const *series, size_t count,
                        Alarm *alarms)
{
    g_autofree double *slowdowns = g_new(double, count);
    for (size_t i = 0; i < count; i++)
        slowdowns[i] = contrast->raw[i].slowdown.value;
    /* The edge of the slowest quarter is among the slowed, whether that is all or a part. */
    double typical =
        robust_quantile(slowdowns, count, fmin(1, (floor(0.75 * count) + 0.5) / (count - 1)));
    for (size_t i = 0; i < count; i++) {
        const Estimate *raw = &contrast->raw[i].slowdown;
        double least = fmax(series[i]->threshold, BLAME_DEVIATIONS * sqrt(raw->variance));
        if (raw->value >= fmax(least, typical / 2))
            alarms[i] = ALARM_SUITE;
    }
}

Alarm *alarms_raise(const Noise *noise, const Contrast *contrast, Series *const *series,
                    double alpha)
{
    Alarm *alarms = g_new0(Alarm, noise->count);
    g_autofree double *p_values = g_new(double, noise->count);
    for (size_t i = 0; i < noise->count; i++)
        p_values[i] = contrast->best[i].slower_p;
    holm_adjust(p_values, noise->count);
    for (size_t i = 0; i < noise->count; i++)
        alarms[i] = own_alarm(contrast, i, series[i]->threshold, p_values[i], OWN_SHARE * alpha);
    if (contrast->whole_p <= WHOLE_SHARE * alpha || contrast->breadth_p <= BREADTH_SHARE * alpha)
        blame_suite(contrast, series, noise->count, alarms);
    return alarms;
}
