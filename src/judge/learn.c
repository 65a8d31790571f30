#include "judge/learn.h"

#include <math.h>

#include "judge/levels.h"
#include "judge/reading.h"
#include "stats/robust.h"
#include "stats/steps.h"

enum {
    MOST_RUNS = HISTORY_KEPT_RUNS,
    SERIES_PER_FACTOR = 4, /* with fewer, a slow runner and a slow benchmark look alike */
    RUNS_PER_FACTOR = 10,
};

/* The suite's typical spread counts for this many runs in each benchmark's. */
#define SUITE_PRIOR_RUNS 8.0

/* Runs differ at least as much as their iterations suggest, until this many show otherwise. */
#define ERROR_PRIOR_RUNS 4.0

/* A benchmark that has spiked twice will do so again: its spread puts the lesser spike here. */
#define SPIKE_IN_SPREADS 3.0

/* A spread that was raised to well above its own would make every tail look short. */
#define OWN_SPREAD_SHARE 0.6

/* A run with the pattern of a fast runner and the times of an ordinary one is slow. That reading
 * is sharp but trusts the model, so it gets at most this weight against the plain mean. */
#define PATTERN_WEIGHT 0.8

/* The newest runs, with a column for each series. */
typedef struct {
    Series *const *series;
    size_t rows, columns;
    Point **points;     /* NULL where a run lacks the series */
    double *deviations; /* score - level; NaN where there is no point, or it is its own level */
    double *residuals;  /* what the spreads are learnt from */
    Observation *row;   /* room for one */
    bool *calibrates;   /* for each column: its spread is its own, and so tells of the tails */
} Table;

static void table_clear(Table *table)
{
    g_free(table->points);
    g_free(table->deviations);
    g_free(table->residuals);
    g_free(table->row);
    g_free(table->calibrates);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Table, table_clear)

static Table table_of(Series *const *series, size_t count, size_t run_count)
{
    g_autofree size_t *row_of_run = g_new0(size_t, run_count); /* from 1, newest first */
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < series[i]->count; j++)
            row_of_run[series[i]->points[j].index] = 1;
    Table table = { .series = series, .columns = count };
    for (size_t run = run_count; run-- > 0;)
        row_of_run[run] = row_of_run[run] && table.rows < MOST_RUNS ? ++table.rows : 0;

    size_t cells = table.rows * count;
    table.points = g_new0(Point *, cells);
    table.deviations = g_new(double, cells);
    table.residuals = g_new(double, cells);
    table.row = g_new(Observation, count);
    table.calibrates = g_new(bool, count);
    for (size_t i = 0; i < count; i++)
        for (Point *point = series[i]->points; point < series[i]->points + series[i]->count;
             point++)
            if (row_of_run[point->index])
                table.points[(row_of_run[point->index] - 1) * count + i] = point;
    return table;
}

static double error_at(const Table *table, size_t cell)
{
    return table->points[cell] ? table->points[cell]->error : 0;
}

static bool is_alone(const Series *series, const Point *point)
{
    bool is_first = point == series->points || point->starts_level;
    return is_first && (point + 1 == series->points + series->count || point[1].starts_level);
}

static void find_deviations(Table *table)
{
    for (size_t i = 0; i < table->columns; i++) {
        levels_smooth(table->series[i]);
        for (size_t cell = i; cell < table->rows * table->columns; cell += table->columns) {
            const Point *point = table->points[cell];
            bool known = point && !is_alone(table->series[i], point);
            table->deviations[cell] = known ? point->score - point->level : NAN;
        }
    }
}

/* Copies what is not NaN of every `stride`th value, and returns how many those were. */
static size_t gather(const double *values, size_t count, size_t stride, double *known)
{
    size_t found = 0;
    for (size_t i = 0; i < count; i++)
        if (!isnan(values[i * stride]))
            known[found++] = values[i * stride];
    return found;
}

/* The second highest of the values, newest first, that the next run did not keep up. */
static double second_spike(const double *values, size_t count)
{
    double highest = 0, second = 0;
    for (size_t i = 1; i < count; i++) {
        if (values[i] > second && values[i - 1] < values[i] / 2) {
            second = MIN(values[i], highest);
            highest = MAX(values[i], highest);
        }
    }
    return second;
}

/* Each column's spread, raised toward the suite's as far as its own runs are few. */
static void find_spreads(const Table *table, const double *cells, double *spreads)
{
    g_autofree double *spikes = g_new(double, table->columns);
    g_autofree size_t *counts = g_new(size_t, table->columns);
    for (size_t i = 0; i < table->columns; i++) {
        double known[MOST_RUNS];
        counts[i] = gather(cells + i, table->rows, table->columns, known);
        spikes[i] = second_spike(known, counts[i]);
        spreads[i] = robust_spread(known, counts[i]);
    }
    g_autofree double *sorted = g_memdup2(spreads, table->columns * sizeof(double));
    double typical = robust_median(sorted, table->columns);
    bool any_calibrates = false;
    for (size_t i = 0; i < table->columns; i++) {
        double own = spreads[i], trust = counts[i] / (counts[i] + SUITE_PRIOR_RUNS);
        double pooled = pow(fmax(own, SERIES_LEAST_NOISE), trust) * pow(typical, 1 - trust);
        spreads[i] =
            fmax(fmax(own, pooled), fmax(spikes[i] / SPIKE_IN_SPREADS, SERIES_LEAST_NOISE));
        any_calibrates |= table->calibrates[i] = own >= OWN_SPREAD_SHARE * spreads[i];
    }
    for (size_t i = 0; i < table->columns; i++)
        table->calibrates[i] |= !any_calibrates;
}

static double floor_of(const Series *series)
{
    double errors[LEVELS_WINDOW];
    size_t count = MIN(series->count, LEVELS_WINDOW);
    for (size_t i = 0; i < count; i++)
        errors[i] = series->points[series->count - 1 - i].error;
    double error = robust_median(errors, count);
    return SERIES_LEAST_NOISE * SERIES_LEAST_NOISE +
           error * error * ERROR_PRIOR_RUNS / (ERROR_PRIOR_RUNS + series->count);
}

/* In a short history an outlier inflates its own spread, so the tail looks lighter than it is. */
static double most_df_of(const Series *series)
{
    const double heaviest_df = 3, runs_per_df = 5;
    double runs = series->same_cpu;
    return fmin(fmin(runs + 1, heaviest_df + runs / runs_per_df),
                reading_lightest_tail(series->metric));
}

static void learn_raw_noise(Noise *noise, Table *table, double *spreads)
{
    find_spreads(table, table->deviations, spreads);
    size_t count = 0, columns = 0;
    for (size_t i = 0; i < table->columns; i++) {
        noise->own[i] = (OwnNoise){ .raw_spread = spreads[i],
                                    .spread = spreads[i],
                                    .most_df = most_df_of(table->series[i]),
                                    .floor = floor_of(table->series[i]) };
        if (!table->calibrates[i])
            continue;
        columns++;
        for (size_t cell = i; cell < table->rows * table->columns; cell += table->columns)
            if (!isnan(table->deviations[cell]))
                table->residuals[count++] = table->deviations[cell] /
                                            sqrt(noise_variance(spreads[i], error_at(table, cell)));
    }
    /* The series move together, so many of them say little more than one. */
    noise->raw_tail = tail_fit(table->residuals, count, (double)count / MAX(columns, 1) - 1);
}

static SuiteScores observe_row(const Noise *noise, Table *table, size_t row)
{
    for (size_t i = 0, cell = row * table->columns; i < table->columns; i++, cell++)
        table->row[i] = (Observation){
            .deviation = table->deviations[cell],
            .error = error_at(table, cell),
            .inflation = 1,
        };
    return noise_observe(noise, table->row);
}

/* One round of fitting the factors, the levels and the spreads, each given the others. */
static void learn_runner(Noise *noise, Table *table, size_t factor_count, double *spreads)
{
    double multiple = factors_fit(table->deviations, table->rows, table->columns, spreads,
                                  factor_count, noise->loadings);
    for (size_t i = 0; i < table->columns; i++)
        noise->own[i].spread = fmax(multiple * spreads[i], SERIES_LEAST_NOISE);
    for (size_t row = 0; row < table->rows; row++) {
        observe_row(noise, table, row);
        for (size_t i = 0, cell = row * table->columns; i < table->columns; i++, cell++) {
            const Observation *seen = &table->row[i];
            double spread = noise->own[i].spread;
            double own_share =
                spread / sqrt(noise_variance(spread, seen->error) * fmax(1, seen->unrest));
            table->residuals[cell] = (seen->deviation - seen->expected) * own_share;
            if (table->points[cell])
                table->points[cell]->steady = table->points[cell]->score - seen->fitted;
        }
    }
    find_spreads(table, table->residuals, spreads);
    for (size_t i = 0; i < table->columns; i++)
        noise->own[i].spread = spreads[i];
    find_deviations(table);
}

/* From 0 toward 1: the more series there are, the further beyond anything seen their cut-off
 * lies, and the more a tail that looks too light would cost. */
static double extrapolation(const Table *table)
{
    const double small_suite = 20, large_suite = 150;
    return fmax(0, table->columns - small_suite) / (table->columns + large_suite);
}

static void calibrate(Noise *noise, Table *table)
{
    /* Loadings fitted to few runs of many series have a pattern that is mere noise. It makes a
     * shift look smaller by this factor in the fitted runs, but not in a new one. */
    double honesty = (double)table->rows / (table->rows + table->columns);
    noise->pattern_weight = PATTERN_WEIGHT * honesty;
    double wholes[MOST_RUNS], breadths[MOST_RUNS];
    size_t runs = 0, count = 0;
    for (size_t row = 0; row < table->rows; row++) {
        SuiteScores scores = observe_row(noise, table, row);
        if (isnan(scores.whole))
            continue;
        /* The newest runs may be the start of an improvement. */
        if (row >= STEPS_SHORTEST_LEVEL)
            noise->fastest = fmin(noise->fastest, scores.speed);
        wholes[runs] = scores.whole;
        breadths[runs++] = scores.breadth;
        for (const Observation *seen = table->row; seen < table->row + table->columns; seen++)
            if (!isnan(seen->deviation) && table->calibrates[seen - table->row])
                table->residuals[count++] =
                    (seen->deviation - seen->expected) / sqrt(seen->variance);
    }
    noise->usual_breadth = runs ? robust_median(breadths, runs) : 0;
    for (size_t i = 0; i < runs; i++)
        breadths[i] -= noise->usual_breadth;
    noise->tail = tail_fit(table->residuals, count, count / 2.0);
    noise->whole_tail = tail_fit(wholes, runs, runs - 1.0);
    noise->whole_tail.scale /= 1 - noise->pattern_weight * (1 - honesty);
    noise->breadth_tail = tail_fit(breadths, runs, runs - 1.0);

    for (size_t i = 0; i < table->columns; i++)
        table->residuals[i] = noise->own[i].most_df;
    double most_df = robust_median(table->residuals, table->columns);
    noise->tail.df = 1 / (1 / noise->tail.df + extrapolation(table) / most_df);
    noise->whole_tail.df = fmin(noise->whole_tail.df, most_df);
    noise->breadth_tail.df = fmin(noise->breadth_tail.df, most_df);
}

static size_t count_factors(const Table *table)
{
    if (!reading_depends_on_machine(table->series[0]->metric))
        return 0;
    return MIN(table->columns / SERIES_PER_FACTOR,
               CLAMP(table->rows / RUNS_PER_FACTOR, 1, FACTORS_MOST));
}

Noise *learn_noise(Series *const *series, size_t count, size_t run_count)
{
    enum { ROUNDS = 2 };
    g_auto(Table) table = table_of(series, count, run_count);
    g_autofree double *spreads = g_new(double, count);
    Noise *noise = g_new(Noise, 1);
    *noise = (Noise){ .count = count, .own = g_new(OwnNoise, count) };
    find_deviations(&table);
    learn_raw_noise(noise, &table, spreads);

    size_t factor_count = count_factors(&table);
    double fitted = factor_count + 1.0;
    noise->optimism = (table.rows + fitted - 1) / (table.rows - fitted);
    if (factor_count == 0)
        return noise;
    noise->loadings = g_new(Loading, count);
    for (int round = 0; round < ROUNDS; round++)
        learn_runner(noise, &table, factor_count, spreads);
    calibrate(noise, &table);
    return noise;
}
