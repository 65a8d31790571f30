#include "stats/sequential.h"

#include <glib.h>
#include <gsl/gsl_cdf.h>
#include <gsl/gsl_sort.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

enum {
    TRIM_DIVISOR = 5, /* a fifth goes from each end */
    LOOK_DIVISOR = 5, /* each look has a fifth more pairs than the last */
    SPENDING_DELAY = 4,
};

/* The chance, over all looks, of clearing a difference that is exactly at the threshold. */
static const double CLEARING_RATE = 0.05;

/* A pair nearer to zero than this share of the threshold does not vote for a change. */
static const double TIE_SHARE = 0.25;

typedef struct {
    double mean, error, freedom;
} TrimmedMean;

static size_t next_look(size_t count)
{
    return count + count / LOOK_DIVISOR;
}

size_t sequential_last_look(size_t count)
{
    size_t look = MIN(count, SEQUENTIAL_FIRST_LOOK);
    while (look >= SEQUENTIAL_FIRST_LOOK && next_look(look) <= count)
        look = next_look(look);
    return look;
}

/* 1/5, 2/15, 2/21, ...: a telescoping series whose sum is one. */
static double share_of_look(size_t count)
{
    double place = SPENDING_DELAY;
    for (size_t look = SEQUENTIAL_FIRST_LOOK; look < count; look = next_look(look))
        place++;
    return SPENDING_DELAY / (place * (place + 1));
}

/* Tukey and McLaughlin (1963), with the standard error that Yuen (1974) gives. */
static TrimmedMean trimmed_mean(const double *values, size_t count)
{
    g_autofree double *sorted = g_memdup2(values, count * sizeof *values);
    gsl_sort(sorted, 1, count);
    size_t cut = count / TRIM_DIVISOR, kept = count - 2 * cut;
    TrimmedMean trimmed = { gsl_stats_mean(sorted + cut, 1, kept), NAN, kept - 1 };
    for (size_t i = 0; i < cut; i++) {
        sorted[i] = sorted[cut];
        sorted[count - 1 - i] = sorted[count - 1 - cut];
    }
    if (kept > 1)
        trimmed.error = sqrt(gsl_stats_tss(sorted, 1, count) / (kept * trimmed.freedom));
    return trimmed;
}

double sequential_centre(const double *values, size_t count)
{
    return count > 0 ? trimmed_mean(values, count).mean : NAN;
}

/* Where values come in two levels, a few pairs can agree by luck, and a t-test then sees no noise
 * at all. So a sign test has to concur. Such luck takes both sides of each pair, which squares
 * its chance: hence the square root. */
static bool signs_concur(const double *differences, size_t count, double sign, double threshold,
                         double level)
{
    unsigned votes = 0;
    for (size_t i = 0; i < count; i++)
        votes += sign * differences[i] > TIE_SHARE * threshold;
    return votes > 0 && gsl_cdf_binomial_Q(votes - 1, 0.5, count) <= sqrt(level);
}

static double p_value(TrimmedMean trimmed)
{
    if (trimmed.error == 0)
        return trimmed.mean == 0 ? 1 : 0;
    return 2 * gsl_cdf_tdist_Q(fabs(trimmed.mean) / trimmed.error, trimmed.freedom);
}

SequentialLook sequential_test(const double *differences, size_t count, SequentialRule rule)
{
    count = sequential_last_look(count);
    if (count < 2)
        return (SequentialLook){
            SEQUENTIAL_OPEN, count, sequential_centre(differences, count), NAN, NAN, NAN
        };

    TrimmedMean trimmed = trimmed_mean(differences, count);
    double share = share_of_look(count), level = rule.alarm_rate * share;
    double margin = trimmed.error * gsl_cdf_tdist_Qinv(level, trimmed.freedom);
    double clearing = trimmed.error * gsl_cdf_tdist_Qinv(CLEARING_RATE * share, trimmed.freedom);
    double size = fabs(trimmed.mean), sign = copysign(1, trimmed.mean);

    SequentialAnswer answer = SEQUENTIAL_OPEN;
    bool looks = count >= SEQUENTIAL_FIRST_LOOK;
    if (looks && size >= rule.threshold && size > margin &&
        signs_concur(differences, count, sign, rule.threshold, level)) {
        answer = sign > 0 ? SEQUENTIAL_ROSE : SEQUENTIAL_FELL;
    } else if (looks && trimmed.mean + clearing <= rule.threshold) {
        answer = SEQUENTIAL_BELOW;
        margin = clearing;
    }
    return (SequentialLook){ .answer = answer,
                             .count = count,
                             .estimate = trimmed.mean,
                             .low = trimmed.mean - margin,
                             .high = trimmed.mean + margin,
                             .p_value = p_value(trimmed) };
}
