#include "judge/passes.h"

#include <math.h>

#include "stats/robust.h"

/* A pass that explains less of the change than this is not worth naming. */
#define SMALLEST_SHARE 0.1

/* NaN if no baseline has passes at all; a pass that the others lack is new, and took no time. */
static double baseline_self_ms(const Benchmark *const *baselines, size_t count, const char *name)
{
    g_autofree double *times_ms = g_new(double, count);
    size_t known = 0;
    for (size_t i = 0; i < count; i++) {
        const Pass *pass = benchmark_find_pass(baselines[i], name);
        if (baselines[i]->pass_count > 0)
            times_ms[known++] = pass ? benchmark_pass_self_ms(baselines[i], pass) : 0;
    }
    return robust_median(times_ms, known);
}

static int largest_first(const void *left, const void *right)
{
    double size = fabs(((const PassChange *)left)->change_ms);
    double other = fabs(((const PassChange *)right)->change_ms);
    return (size < other) - (size > other);
}

void judge_explain_passes(Result *result, const Benchmark *const *baselines, size_t count,
                          double scale, const Benchmark *candidate)
{
    g_array_set_size(result->passes, 0);
    double total_ms = result->candidate - result->baseline;
    if (!g_str_equal(result->metric, METRIC_TIME) || total_ms == 0)
        return;
    for (size_t i = 0; i < candidate->pass_count; i++) {
        const Pass *pass = &candidate->passes[i];
        PassChange change = {
            .name = pass->name,
            .change_ms = benchmark_pass_self_ms(candidate, pass) -
                         scale * baseline_self_ms(baselines, count, pass->name),
        };
        if (change.change_ms / total_ms >= SMALLEST_SHARE)
            g_array_append_val(result->passes, change);
    }
    g_array_sort(result->passes, largest_first);
}
