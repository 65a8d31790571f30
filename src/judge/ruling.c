#include "judge/ruling.h"

#include <math.h>

#include "judge/passes.h"
#include "judge/reading.h"

Ruling ruling_untested(const Series *series, size_t end, Status status)
{
    Level baseline = end > 0 ? levels_before(series, end) : (Level){ .score = NAN };
    return (Ruling){
        .status = status,
        .baseline = baseline,
        .slowdown = series->now.score - baseline.score,
        .margin = NAN,
        .p_value = NAN,
        .detectable = NAN,
    };
}

/* Drops the digits that a logarithm and back has made up, so that 100 stays 100. */
static double tidy_value(const Series *series, double score)
{
    const double digits = 1e12;
    double value = series_value(series, score);
    double scale = digits / pow(10, ceil(log10(fabs(value))));
    return isnormal(scale) ? round(value * scale) / scale : value + 0.0;
}

static void report_numbers(const Ruling *ruling, const Series *series, Result *result)
{
    double baseline = ruling->baseline.score + ruling->runner;
    double candidate = series->rerun_count ? baseline + ruling->slowdown : series->now.score;
    result->baseline = tidy_value(series, baseline);
    result->candidate = tidy_value(series, candidate);
    result->change = result->baseline > 0 ? result->candidate / result->baseline - 1
                                          : series_change(series, baseline, candidate);
    double faster = series_change(series, baseline, candidate - ruling->margin);
    double slower = series_change(series, baseline, candidate + ruling->margin);
    result->low = fmin(faster, slower);
    result->high = fmax(faster, slower);
    result->p_value = ruling->p_value;
    if (!isnan(ruling->detectable)) {
        double least = fmax(ruling->detectable, series->threshold);
        result->detectable =
            fmax(fabs(series_change(series, baseline, baseline + least)), result->threshold);
    }
}

static void report_passes(const Ruling *ruling, const Series *series, Result *result)
{
    const Benchmark *baselines[LEVELS_WINDOW];
    size_t count = 0;
    for (size_t i = ruling->baseline.begin; i < ruling->baseline.end; i++)
        if (series->points[i].offset == 0)
            baselines[count++] = series->points[i].benchmark;
    judge_explain_passes(result, baselines, count, exp(ruling->runner), series->benchmark);
}

static void report_acceptance(const Series *series, Result *result)
{
    const Acceptance *acceptance = ledger_author_accepts(series->now.run, result->name);
    if (!acceptance)
        return;
    result->status = STATUS_ACCEPTED;
    result_note(result, "accepted%s%s%s%s", acceptance->author ? " by " : "",
                acceptance->author ? acceptance->author : "", acceptance->reason ? ": " : "",
                acceptance->reason ? acceptance->reason : "");
}

void ruling_report(Ruling *ruling, const Series *series, Result *result)
{
    result->status = ruling->status;
    result->candidate = reading_value(series->metric);
    result->note = g_steal_pointer(&ruling->note);
    if (ruling->baseline.end == 0)
        return;
    report_numbers(ruling, series, result);
    if (result->status <= STATUS_IMPROVED)
        report_passes(ruling, series, result);
    if (!result->note && series->rerun_count > 0)
        result_note(result, "from %zu runs of this commit", series->rerun_count + 1);
    if (result->status == STATUS_REGRESSED)
        report_acceptance(series, result);
}
