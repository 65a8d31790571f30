#include "judge/hearing.h"

#include <math.h>

#include "judge/climb.h"
#include "judge/learn.h"
#include "stats/robust.h"

/* In deviations: three runs in a row that are this much faster are an improvement. */
#define IMPROVEMENT_DEVIATIONS 2.5

static Reference reference_of(const Hearing *hearing, size_t index, Level level)
{
    const Series *series = hearing->series[index];
    double runs = MIN(level.end - level.begin, series->same_cpu);
    double share = (runs > 2 ? ROBUST_MEDIAN_VARIANCE : 1) / runs;
    /* A level of one or two runs may come from fast runners, unless it was found to be slow. */
    double slow_side = noise_slow_side(hearing->noise);
    if (level.end <= series->open && slow_side < 1)
        share += (1 / (slow_side * slow_side) - 1) / (runs * runs);
    return (
        Reference){ .score = level.score, .share = share, .is_open = series->open < series->count };
}

static Measurement measurement_of(const Point *point)
{
    return point ? (Measurement){ point->score, point->error } : (Measurement){ .score = NAN };
}

/* The caller frees the rows. */
static Trial trial_of_candidate(const Hearing *hearing)
{
    size_t reruns = 0;
    for (size_t i = 0; i < hearing->count; i++)
        reruns = MAX(reruns, hearing->series[i]->rerun_count);
    Measurement *rows = g_new(Measurement, (reruns + 1) * hearing->count);
    for (size_t i = 0; i < hearing->count; i++) {
        const Series *series = hearing->series[i];
        rows[i] = measurement_of(&series->now);
        for (size_t j = 0; j < reruns; j++)
            rows[(j + 1) * hearing->count + i] =
                measurement_of(j < series->rerun_count ? &series->reruns[j] : NULL);
    }
    return (Trial){ .rows = rows, .count = reruns + 1, .averaged = 1 };
}

static bool has_alarm(const Hearing *hearing)
{
    for (size_t i = 0; i < hearing->count; i++)
        if (hearing->alarms[i] >= ALARM_OWN)
            return true;
    return false;
}

/* A fix of many benchmarks looks like a fast runner, so here the open ones have no say in that. */
static void test_recovery(Hearing *hearing, Reference *references, const Trial *candidate)
{
    bool any_open = false;
    for (size_t i = 0; i < hearing->count; i++) {
        const Series *series = hearing->series[i];
        if (series->open < series->count) {
            references[i] = reference_of(hearing, i, levels_before(series, series->open));
            references[i].muted = any_open = true;
        }
    }
    if (any_open)
        hearing->recovery = contrast_new(hearing->noise, references, candidate);
}

Hearing *hearing_new(Series *const *series, size_t count, size_t run_count, double alpha)
{
    Hearing *hearing = g_new(Hearing, 1);
    *hearing = (Hearing){
        .series = series,
        .count = count,
        .alpha = alpha,
        .noise = learn_noise(series, count, run_count),
        .levels = g_new(Level, count),
        .foreshadowed = g_new0(bool, count),
    };
    g_autofree Reference *references = g_new(Reference, count);
    for (size_t i = 0; i < count; i++) {
        double margin = IMPROVEMENT_DEVIATIONS * hearing->noise->own[i].spread;
        levels_follow_improvement(series[i], fmax(margin, series[i]->threshold));
        hearing->levels[i] = levels_before(series[i], series[i]->count);
        references[i] = reference_of(hearing, i, hearing->levels[i]);
    }
    Trial candidate = trial_of_candidate(hearing);
    hearing->contrast = contrast_new(hearing->noise, references, &candidate);
    hearing->alarms = alarms_raise(hearing->noise, hearing->contrast, series, alpha);
    if (has_alarm(hearing))
        climb_look_back(hearing, references, &candidate);
    test_recovery(hearing, references, &candidate);
    g_free((void *)candidate.rows);
    return hearing;
}

void hearing_free(Hearing *hearing)
{
    if (!hearing)
        return;
    noise_free(hearing->noise);
    g_free(hearing->levels);
    contrast_free(hearing->contrast);
    g_free(hearing->alarms);
    g_free(hearing->foreshadowed);
    contrast_free(hearing->recovery);
    g_free(hearing);
}
