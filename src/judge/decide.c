#include "judge/decide.h"

#include <math.h>

#include "stats/steps.h"

#define INTERVAL_TAIL 0.025

/* In deviations: how far below a confirmed regression one run must be to close it. */
#define RECOVERY_DEVIATIONS 2.5

typedef struct {
    const Hearing *hearing;
    double level;       /* the p-value that is significant */
    size_t unconfirmed; /* the series whose open regression may be a false alarm */

    /* Quantiles of t are slow to find, and nearly all series have the same degrees of freedom. */
    double df, interval_t, significant_t;
} Decider;

static Ruling ruling_of(Decider *decider, Status status, Level baseline,
                        const Difference *difference)
{
    Estimate slowdown = difference->slowdown;
    if (slowdown.df != decider->df) {
        Estimate standard = { .variance = 1, .df = decider->df = slowdown.df };
        decider->interval_t = welch_margin(standard, INTERVAL_TAIL);
        decider->significant_t = welch_margin(standard, decider->level);
    }
    return (Ruling){
        .status = status,
        .baseline = baseline,
        .runner = difference->expected,
        .slowdown = slowdown.value,
        .margin = decider->interval_t * sqrt(slowdown.variance),
        .p_value = status == STATUS_IMPROVED ? difference->faster_p : difference->slower_p,
        .detectable = decider->significant_t * sqrt(slowdown.variance),
    };
}

static Status status_unless_slower(const Decider *decider, const Contrast *contrast, size_t index)
{
    double threshold = decider->hearing->series[index]->threshold;
    const Difference *difference = &contrast->best[index];
    bool improved =
        difference->faster_p <= decider->level &&
        fmax(difference->slowdown.value, contrast->raw[index].slowdown.value) <= -threshold;
    return improved ? STATUS_IMPROVED : STATUS_UNCHANGED;
}

/* A single run that history alone flagged may be a false alarm, which must shelter nothing. */
static bool is_unconfirmed(const Series *series)
{
    return series->count == series->open + 1 && !series->points[series->open].paired;
}

/* Only these few series are asked this, so the correction for many tests is a smaller one. */
static bool outdoes_unconfirmed(const Decider *decider, size_t index)
{
    const Hearing *hearing = decider->hearing;
    const Difference *since = &hearing->contrast->best[index];
    double further = fmin(since->slowdown.value, hearing->recovery->raw[index].slowdown.value);
    return is_unconfirmed(hearing->series[index]) && further >= hearing->series[index]->threshold &&
           since->slower_p <= decider->level * hearing->count / decider->unconfirmed;
}

static bool last_runs_are_below(const Series *series, double score)
{
    for (size_t back = 1; back < STEPS_SHORTEST_LEVEL; back++)
        if (series->count - back <= series->open ||
            series->points[series->count - back].steady >= score)
            return false;
    return true;
}

static bool has_recovered(const Decider *decider, size_t index, Level baseline)
{
    const Hearing *hearing = decider->hearing;
    const Series *series = hearing->series[index];
    const Difference *difference = &hearing->recovery->best[index];
    double left = difference->slowdown.value, gap = hearing->levels[index].score - baseline.score;
    if (left >= series->threshold && difference->slower_p <= decider->level)
        return false;
    /* The slow runs have turned out not to be slow. */
    if (gap < series->threshold / 2 && !series->points[series->count - 1].paired)
        return true;
    return left < gap / 2 &&
           (is_unconfirmed(series) || gap - left > RECOVERY_DEVIATIONS * difference->either_way ||
            last_runs_are_below(series, baseline.score + gap / 2));
}

static Ruling decide_open(Decider *decider, size_t index)
{
    const Hearing *hearing = decider->hearing;
    const Series *series = hearing->series[index];
    Level baseline = levels_before(series, series->open);
    Status status = STATUS_INHERITED;
    if (outdoes_unconfirmed(decider, index))
        status = STATUS_REGRESSED;
    else if (has_recovered(decider, index, baseline))
        status = status_unless_slower(decider, hearing->recovery, index);
    return ruling_of(decider, status, baseline, &hearing->recovery->best[index]);
}

static Ruling decide_alarm(Decider *decider, size_t index)
{
    const Hearing *hearing = decider->hearing;
    const Contrast *contrast = hearing->contrast;
    const Series *series = hearing->series[index];
    bool with_suite = hearing->alarms[index] == ALARM_SUITE;
    Ruling ruling = ruling_of(decider, STATUS_REGRESSED, hearing->levels[index],
                              with_suite ? &contrast->raw[index] : &contrast->best[index]);
    if (with_suite)
        ruling.p_value = fmin(ruling.p_value, fmin(contrast->whole_p, contrast->breadth_p));
    if (hearing->foreshadowed[index]) {
        bool just_accepted =
            series->accepted > 0 && series->count - series->accepted <= STEPS_SHORTEST_LEVEL;
        ruling.status = just_accepted ? STATUS_ACCEPTED : STATUS_INHERITED;
        ruling.note = g_strdup("the runs before it were already slower");
    } else if (series->open < series->count) {
        ruling.note = g_strdup("on top of a regression that is still open");
    }
    return ruling;
}

static Ruling decide_quiet(Decider *decider, size_t index)
{
    const Hearing *hearing = decider->hearing;
    const Series *series = hearing->series[index];
    Ruling ruling = ruling_of(decider, status_unless_slower(decider, hearing->contrast, index),
                              hearing->levels[index], &hearing->contrast->best[index]);
    double newest = series->now.score - ruling.baseline.score - ruling.runner;
    if (hearing->alarms[index] == ALARM_DOUBT) {
        ruling.status = STATUS_INCONCLUSIVE;
        ruling.note = g_strdup("slower, but noise alone sometimes does as much");
    } else if (series->rerun_count > 0 && newest >= fmax(ruling.detectable, series->threshold)) {
        ruling.status = STATUS_INCONCLUSIVE;
        ruling.note = g_strdup("this run is slower, but earlier runs of the same commit were not");
    }
    return ruling;
}

Ruling *decide(const Hearing *hearing)
{
    Decider decider = { .hearing = hearing, .level = alarms_level(hearing->noise, hearing->alpha) };
    for (size_t i = 0; i < hearing->count; i++)
        decider.unconfirmed += is_unconfirmed(hearing->series[i]);
    Ruling *rulings = g_new(Ruling, hearing->count);
    for (size_t i = 0; i < hearing->count; i++) {
        bool is_open = hearing->series[i]->open < hearing->series[i]->count;
        if (hearing->alarms[i] >= ALARM_OWN && !(is_open && hearing->foreshadowed[i]))
            rulings[i] = decide_alarm(&decider, i);
        else
            rulings[i] = is_open ? decide_open(&decider, i) : decide_quiet(&decider, i);
    }
    return rulings;
}
