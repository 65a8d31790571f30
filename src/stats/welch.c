#include "stats/welch.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

Estimate estimate_of_mean(double mean, double sd, size_t count)
{
    return (Estimate){ .value = mean, .variance = sd * sd / count, .df = count - 1.0 };
}

Estimate welch_difference(Estimate baseline, Estimate candidate)
{
    double variance = baseline.variance + candidate.variance;
    double share = variance > 0 ? baseline.variance / variance : 0;
    return (Estimate){
        .value = candidate.value - baseline.value,
        .variance = variance,
        .df = 1 / (share * share / baseline.df + (1 - share) * (1 - share) / candidate.df),
    };
}

double welch_p_value(Estimate difference)
{
    /* GSL squares t, which must not overflow. */
    const double largest_t = 1e100;
    double t = difference.value / sqrt(difference.variance);
    if (!(fabs(t) < largest_t))
        return t > 0 ? 0 : 1;
    return gsl_cdf_tdist_Q(t, difference.df);
}

double welch_margin(Estimate difference, double p_value)
{
    return gsl_cdf_tdist_Qinv(p_value, difference.df) * sqrt(difference.variance);
}
