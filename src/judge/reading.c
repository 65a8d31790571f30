#include "judge/reading.h"

#include <math.h>
#include <string.h>

#include "stats/robust.h"
#include "util/units.h"

/* Allocators and the kernel hand out memory in chunks, so small programs jump by large ratios. */
#define MEMORY_FLOOR_BYTES (1024.0 * 1024.0)

/* A summary whose deviation dwarfs its mean must not be moved to zero or beyond. */
#define LARGEST_SHIFT 0.9

/* Among this many samples a stall hardly moves the mean, and the harnesses that take as many
 * mostly report a robust estimate already. */
enum { MANY_SAMPLES = 10 };

static double sample_median(const Metric *metric)
{
    g_autofree double *samples = g_memdup2(metric->samples, metric->count * sizeof(double));
    return robust_median(samples, metric->count);
}

Detail reading_detail(const Metric *metric)
{
    if (metric->samples)
        return DETAIL_SAMPLES;
    return metric->count > 1 && !isnan(metric->sd) ? DETAIL_SUMMARY : DETAIL_MEAN;
}

double reading_value_at(const Metric *metric, Detail detail)
{
    if (detail == DETAIL_SAMPLES && metric->samples && metric->count > 2)
        return sample_median(metric);
    if (detail == DETAIL_MEAN || metric->count >= MANY_SAMPLES)
        return metric->mean;
    /* If one of n samples is late by d, the mean is late by d/n, and so large is the standard
     * error: subtracting it recovers the others exactly. */
    double shift = fmin(reading_error(metric), LARGEST_SHIFT) * fabs(metric->mean);
    return metric->mean + (metric->direction == DIRECTION_LOWER ? -shift : shift);
}

double reading_value(const Metric *metric)
{
    return reading_value_at(metric, DETAIL_SAMPLES);
}

double reading_error(const Metric *metric)
{
    double error = metric->sd / sqrt(metric->count) / fabs(metric->mean);
    return metric->count > 1 && isfinite(error) && error > 0 ? error : 0;
}

bool reading_depends_on_machine(const Metric *metric)
{
    return !reading_is_repeatable(metric) && !g_str_equal(metric->unit, UNIT_BYTES) &&
           !g_str_equal(metric->unit, "B/op") && !g_str_has_prefix(metric->unit, "alloc");
}

bool reading_is_repeatable(const Metric *metric)
{
    return g_str_equal(metric->name, METRIC_SIZE) || g_str_equal(metric->name, METRIC_INSTRUCTIONS);
}

double reading_floor(const Metric *metric)
{
    bool is_memory =
        g_str_equal(metric->name, METRIC_MEMORY) && g_str_equal(metric->unit, UNIT_BYTES);
    return is_memory ? MEMORY_FLOOR_BYTES : 0;
}

double reading_lightest_tail(const Metric *metric)
{
    const double brief_ms = 50, df_of_brief = 3.5;
    return g_str_equal(metric->name, METRIC_RUNTIME) && metric->mean < brief_ms ? df_of_brief
                                                                                : INFINITY;
}
