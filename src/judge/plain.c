#include "judge/plain.h"

#include <math.h>

#include "judge/hardware.h"
#include "judge/reading.h"
#include "stats/robust.h"
#include "util/text.h"

enum { FEWEST_RUNS = 3 };

/* A size that usually moves by less than this share of its threshold does not vary. */
#define EXACT_JITTER 0.25

/* A single difference may as well be a change in the code, so it is not held against a series. */
static bool repeats_exactly(const Series *series)
{
    if (!reading_is_repeatable(series->metric))
        return false;
    double moves[LEVELS_WINDOW];
    size_t count = 0;
    for (size_t i = series->count - 1; i > 0 && count < LEVELS_WINDOW; i--)
        if (!series->points[i].starts_level)
            moves[count++] = fabs(series->points[i].score - series->points[i - 1].score);
    return count < FEWEST_RUNS ||
           robust_quantile(moves, count, 0.5) <= EXACT_JITTER * series->threshold;
}

/* Without noise the last run is the best baseline, and an improvement counts at once. */
static Ruling against_point(const Series *series, size_t end)
{
    Ruling ruling = { .baseline = { series->points[end - 1].score, end - 1, end } };
    ruling.slowdown = series->now.score - ruling.baseline.score;
    ruling.status = ruling.slowdown >= series->threshold    ? STATUS_REGRESSED
                    : ruling.slowdown <= -series->threshold ? STATUS_IMPROVED
                                                            : STATUS_UNCHANGED;
    ruling.p_value = ruling.status == STATUS_UNCHANGED ? 1 : 0;
    return ruling;
}

static Ruling rule_exactly(const Series *series)
{
    Ruling ruling = against_point(series, series->count);
    if (ruling.status == STATUS_REGRESSED || series->open == series->count)
        return ruling;
    ruling = against_point(series, series->open);
    if (ruling.status == STATUS_REGRESSED)
        ruling.status = STATUS_INHERITED;
    return ruling;
}

static size_t count_runs(const Series *series)
{
    return series->count - series->points[0].inferred;
}

bool plain_rule(const Series *series, Ruling *ruling)
{
    static const char *const reasons_for_new[] = {
        [GAP_NONE] = "no earlier run has it",
        [GAP_WORKLOAD] = "its command or inputs changed, so it starts a new baseline",
        [GAP_HARNESS] = "earlier runs came from another harness, so it starts a new baseline",
    };
    if (series->gap == GAP_CPU) {
        *ruling = ruling_untested(series, 0, STATUS_INCONCLUSIVE);
        ruling->note =
            g_strdup_printf("no earlier run on this CPU model (%s)", hardware_cpu(&series->now));
    } else if (series->count == 0) {
        *ruling = ruling_untested(series, 0, STATUS_NEW);
        ruling->note = g_strdup(reasons_for_new[series->gap]);
    } else if (repeats_exactly(series)) {
        *ruling = rule_exactly(series);
    } else if (count_runs(series) < FEWEST_RUNS) {
        *ruling = ruling_untested(series, series->open, STATUS_INCONCLUSIVE);
        if (series->open < series->count &&
            ruling->slowdown >
                (levels_before(series, series->count).score - ruling->baseline.score) / 2)
            ruling->status = STATUS_INHERITED;
        size_t runs = count_runs(series);
        ruling->note =
            runs ? g_strdup_printf("only %zu earlier run%s; it takes %d to know the noise", runs,
                                   text_plural(runs), FEWEST_RUNS)
                 : g_strdup("no earlier commit has a run");
    } else {
        return false;
    }
    return true;
}
