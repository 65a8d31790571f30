#include "judge/climb.h"

#include <math.h>

#include "stats/robust.h"
#include "stats/steps.h"

/* The p-values at which the last runs count as having been slow, and as perhaps having been. */
#define ALREADY_SLOW_P 0.02
#define PERHAPS_SLOW_P 0.2

/* What came before matters only if it is this share of the candidate's slowdown. */
#define TELLING_SHARE 0.25

/* A climb is a rise of this many deviations from some earlier runs to the newest few. */
#define CLIMB_DEVIATIONS 1.5
enum { CLIMB_NEWEST = 4, CLIMB_EARLIER = 9 };

/* In variances of one run. Where a regression is open already, a second failure tells less, so a
 * jump has to fit this much better than a climb. */
#define REPEATED_BLAME_MARGIN 4.0

static double rise_of(const Series *series, bool raw)
{
    double scores[CLIMB_EARLIER + CLIMB_NEWEST];
    size_t count = 0;
    for (size_t i = series->count; i-- > 0 && count < G_N_ELEMENTS(scores);) {
        const Point *point = &series->points[i];
        scores[count++] = raw ? point->score : point->steady;
        /* A step that somebody answered for is not part of a climb. */
        if (point->status == STATUS_REGRESSED || i == series->accepted)
            break;
    }
    if (count < 2 * CLIMB_NEWEST)
        return 0;
    return robust_median(scores, CLIMB_NEWEST) -
           robust_median(scores + CLIMB_NEWEST, count - CLIMB_NEWEST);
}

static double spread_of(const Noise *noise, size_t index, bool raw)
{
    return raw ? noise->own[index].raw_spread * noise_slow_side(noise) : noise->own[index].spread;
}

/* The slowdown from one run to the next, or 0 if the series is not climbing. A climb of the whole
 * suite passes for a slow runner at first, and shows only in the raw scores. */
static double slope_of(const Hearing *hearing, size_t index)
{
    const Series *series = hearing->series[index];
    const Noise *noise = hearing->noise;
    bool raw = !noise->loadings || hearing->alarms[index] == ALARM_SUITE;
    double spread = spread_of(noise, index, raw);
    double rise = rise_of(series, raw), runs_apart = (CLIMB_NEWEST + CLIMB_EARLIER) / 2.0;
    double slowdown = hearing->contrast->raw[index].slowdown.value;
    bool climbs = rise > fmax(CLIMB_DEVIATIONS * spread, TELLING_SHARE * slowdown);
    return climbs ? fmin(rise / runs_apart, series->threshold) : 0;
}

static Measurement mean_of_last(const Series *series, Level level, size_t runs)
{
    Measurement mean = { 0 };
    runs = MIN(runs, level.end - level.begin);
    for (size_t i = level.end - runs; i < level.end; i++) {
        mean.score += series->points[i].score / runs;
        mean.error += series->points[i].error / runs;
    }
    return mean;
}

/* Of the last runs, by this series or with the suite; 1 if they were too little slower to matter.
 */
static double p_of_being_slow(const Hearing *hearing, const Contrast *before, size_t index)
{
    const Difference *own = &before->best[index];
    double slowdown = fmax(
        hearing->contrast->best[index].slowdown.value,
        hearing->alarms[index] == ALARM_SUITE ? hearing->contrast->raw[index].slowdown.value : 0);
    double own_p = own->slowdown.value >= TELLING_SHARE * slowdown ? own->slower_p : 1;
    bool with_suite = before->raw[index].slowdown.value > 0;
    return with_suite ? fmin(own_p, fmin(before->whole_p, before->breadth_p)) : own_p;
}

static void look_back(Hearing *hearing, const Reference *levels, const Trial *candidate,
                      const double *slopes, size_t runs)
{
    g_autofree Measurement *recent = g_new(Measurement, hearing->count);
    g_autofree Reference *continued = g_new(Reference, hearing->count);
    for (size_t i = 0; i < hearing->count; i++) {
        recent[i] = mean_of_last(hearing->series[i], hearing->levels[i], runs);
        continued[i] = (Reference){ .score = recent[i].score + slopes[i] * (runs + 1) / 2,
                                    .share = 1.0 / runs };
    }
    Trial trial = { .rows = recent, .count = 1, .averaged = runs };
    g_autoptr(Contrast) before = contrast_new(hearing->noise, levels, &trial);
    g_autoptr(Contrast) since = contrast_new(hearing->noise, continued, candidate);
    g_autofree Alarm *again = alarms_raise(hearing->noise, since, hearing->series, hearing->alpha);

    for (size_t i = 0; i < hearing->count; i++) {
        if (hearing->alarms[i] < ALARM_OWN || again[i] >= ALARM_OWN)
            continue;
        double slow_p = p_of_being_slow(hearing, before, i);
        const Difference *further =
            hearing->alarms[i] == ALARM_SUITE ? &since->raw[i] : &since->best[i];
        bool is_small = further->slowdown.value < hearing->series[i]->threshold;
        hearing->foreshadowed[i] |=
            slopes[i] > 0 || slow_p < (is_small ? PERHAPS_SLOW_P : ALREADY_SLOW_P);
    }
}

/* A climb that began only a few runs ago has no slope to measure yet, but with the candidate it
 * has a shape. A row of slowish runners has the same, so the suite's alarms are not asked this. */
static bool tops_a_young_climb(const Hearing *hearing, size_t index)
{
    const Series *series = hearing->series[index];
    Level level = hearing->levels[index];
    double scores[LEVELS_WINDOW + 1];
    size_t count = 0;
    for (size_t i = level.begin; i < level.end; i++)
        scores[count++] = series->points[i].steady;
    double spread = spread_of(hearing->noise, index, !hearing->noise->loadings);
    steps_despike(scores, count, spread);
    scores[count++] = level.score + hearing->contrast->best[index].slowdown.value;
    double margin = series->open < series->count ? REPEATED_BLAME_MARGIN * spread * spread : 0;
    return steps_climb_advantage(scores, count, series->threshold) > -margin;
}

void climb_look_back(Hearing *hearing, const Reference *levels, const Trial *candidate)
{
    g_autofree double *slopes = g_new(double, hearing->count);
    for (size_t i = 0; i < hearing->count; i++) {
        slopes[i] = slope_of(hearing, i);
        hearing->foreshadowed[i] =
            hearing->alarms[i] == ALARM_OWN && tops_a_young_climb(hearing, i);
    }
    look_back(hearing, levels, candidate, slopes, 1);
    look_back(hearing, levels, candidate, slopes, STEPS_SHORTEST_LEVEL);
}
