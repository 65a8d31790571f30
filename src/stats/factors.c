#include "stats/factors.h"

#include <glib.h>
#include <math.h>
#include <stdbool.h>

#include "stats/robust.h"

enum { POWER_ROUNDS = 8, OUTLIER_ROUNDS = 3 };

/* A row counts for no more than this many typical rows' length, so one wild row is no factor. */
#define LONGEST_ROW 3.0

/* A cell is left out beyond this many deviations, if it is also nearly the worst: the worst one
 * drags the others with it, and they must be looked at again without it. */
#define OUTLIER_DISTANCE 3.0
#define NEARLY_WORST 0.8

static double dot(const double *left, const double *right, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += left[i] * right[i];
    return sum;
}

static void add_multiple(double *sum, double multiple, const double *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        sum[i] += multiple * values[i];
}

static double *standardise(const double *table, size_t rows, size_t columns, const double *spreads)
{
    double *scaled = g_new0(double, rows *columns);
    g_autofree double *lengths = g_new(double, rows);
    for (size_t row = 0; row < rows; row++) {
        double *cells = &scaled[row * columns];
        for (size_t i = 0; i < columns; i++)
            cells[i] = isnan(table[row * columns + i]) ? 0 : table[row * columns + i] / spreads[i];
        lengths[row] = sqrt(dot(cells, cells, columns));
    }
    double limit = LONGEST_ROW * robust_median(lengths, rows);
    for (size_t row = 0; row < rows; row++) {
        double *cells = &scaled[row * columns];
        double length = sqrt(dot(cells, cells, columns));
        for (size_t i = 0; length > limit && i < columns; i++)
            cells[i] *= limit / length;
    }
    return scaled;
}

/* Finds the table's first principal axis by power iteration, removes it from the table, and
 * returns the variance along it. This is linear in the table's size; a full SVD is not. */
static double remove_axis(double *table, size_t rows, size_t columns, double *axis)
{
    g_autofree double *next = g_new0(double, columns);
    for (size_t row = 0; row < rows; row++) {
        const double *cells = &table[row * columns];
        add_multiple(next, dot(next, cells, columns) < 0 ? -1 : 1, cells, columns);
    }
    for (int round = 0; round <= POWER_ROUNDS; round++) {
        double length = sqrt(dot(next, next, columns));
        for (size_t i = 0; i < columns; i++) {
            axis[i] = length > 0 ? next[i] / length : 0;
            next[i] = 0;
        }
        for (size_t row = 0; round < POWER_ROUNDS && row < rows; row++)
            add_multiple(next, dot(axis, &table[row * columns], columns), &table[row * columns],
                         columns);
    }
    double squares = 0;
    for (size_t row = 0; row < rows; row++) {
        double along = dot(axis, &table[row * columns], columns);
        add_multiple(&table[row * columns], -along, axis, columns);
        squares += along * along;
    }
    return squares / rows;
}

double factors_fit(const double *table, size_t rows, size_t columns, const double *spreads,
                   size_t factor_count, Loading *loadings)
{
    g_assert(factor_count <= FACTORS_MOST && factor_count < columns && rows > 0);
    g_autofree double *rest = standardise(table, rows, columns, spreads);
    g_autofree double *axes = g_new0(double, FACTORS_MOST *columns);
    double variances[FACTORS_MOST] = { 0 };
    for (size_t k = 0; k < factor_count; k++)
        variances[k] = remove_axis(rest, rows, columns, &axes[k * columns]);

    double noise = dot(rest, rest, rows * columns) / rows / (columns - factor_count);
    /* Noise alone gives an axis this much variance (Marchenko and Pastur 1967). */
    double chance = noise * pow(1 + sqrt((double)columns / rows), 2);
    for (size_t k = 0; k < FACTORS_MOST; k++) {
        double size = sqrt(fmax(0, variances[k] - chance));
        for (size_t i = 0; i < columns; i++)
            loadings[i].on[k] = size * axes[k * columns + i] * spreads[i];
    }
    return sqrt(noise);
}

typedef struct {
    double at[FACTORS_MOST][FACTORS_MOST];
} Matrix;

/* By cofactors. The matrix is the identity plus a sum of squares, so it is never singular. */
static Matrix invert(const Matrix *matrix)
{
    G_STATIC_ASSERT(FACTORS_MOST == 3);
    const double(*at)[FACTORS_MOST] = matrix->at;
    Matrix inverse;
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            inverse.at[i][j] = at[(i + 1) % 3][(j + 1) % 3] * at[(i + 2) % 3][(j + 2) % 3] -
                               at[(i + 1) % 3][(j + 2) % 3] * at[(i + 2) % 3][(j + 1) % 3];
    double scale = 1 / dot(at[0], inverse.at[0], 3);
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            inverse.at[i][j] *= scale;
    return inverse;
}

static void multiply(const Matrix *matrix, const double *vector, double *product)
{
    for (int k = 0; k < FACTORS_MOST; k++)
        product[k] = dot(matrix->at[k], vector, FACTORS_MOST);
}

/* Weighted least squares under the factors' standard normal prior. Each cell's leverage gives
 * the fit without that cell (Cook and Weisberg 1982, Residuals and Influence in Regression). */
static void regress(const Loading *loadings, Cell *cells, size_t columns)
{
    const double least_freedom = 1e-9;
    Matrix precision = { { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } } };
    double pull[FACTORS_MOST] = { 0 }, factors[FACTORS_MOST];
    for (size_t i = 0; i < columns; i++) {
        const double *on = loadings[i].on;
        for (int k = 0; cells[i].weight > 0 && k < FACTORS_MOST; k++) {
            add_multiple(precision.at[k], cells[i].weight * on[k], on, FACTORS_MOST);
            pull[k] += cells[i].weight * on[k] * cells[i].value;
        }
    }
    Matrix covariance = invert(&precision);
    multiply(&covariance, pull, factors);
    for (size_t i = 0; i < columns; i++) {
        Cell *cell = &cells[i];
        double spread[FACTORS_MOST];
        multiply(&covariance, loadings[i].on, spread);
        cell->expected = cell->fitted = dot(loadings[i].on, factors, FACTORS_MOST);
        cell->doubt = fmax(0, dot(loadings[i].on, spread, FACTORS_MOST));
        if (cell->weight > 0) {
            double growth = 1 / MAX(1 - cell->weight * cell->doubt, least_freedom);
            cell->expected = cell->value - (cell->value - cell->fitted) * growth;
            cell->doubt *= growth;
        }
    }
}

static double squared_distance(const Cell *cell)
{
    double residual = cell->value - cell->expected;
    return residual * residual / (cell->variance + cell->doubt);
}

static bool leave_out_outliers(Cell *cells, size_t columns)
{
    double worst = 0, limit = OUTLIER_DISTANCE * OUTLIER_DISTANCE;
    for (size_t i = 0; i < columns; i++)
        if (cells[i].weight > 0)
            worst = fmax(worst, squared_distance(&cells[i]));
    if (worst <= limit)
        return false;

    g_autofree double *distances = g_new(double, columns);
    size_t count = 0;
    for (size_t i = 0; i < columns; i++)
        if (!isnan(cells[i].value))
            distances[count++] = squared_distance(&cells[i]);
    limit *= fmax(1, ROBUST_MAD_TO_SD * ROBUST_MAD_TO_SD * robust_median(distances, count));
    limit = fmax(limit, NEARLY_WORST * NEARLY_WORST * worst);
    for (size_t i = 0; i < columns; i++)
        if (squared_distance(&cells[i]) > limit)
            cells[i].weight = 0;
    return worst > limit;
}

void factors_explain(const Loading *loadings, Cell *cells, size_t columns)
{
    for (size_t i = 0; i < columns; i++)
        cells[i].weight = isnan(cells[i].value) ? 0 : 1 / cells[i].variance;
    regress(loadings, cells, columns);
    for (int round = 0; round < OUTLIER_ROUNDS && leave_out_outliers(cells, columns); round++)
        regress(loadings, cells, columns);
}

static double weighted_residuals(const Cell *cells, size_t columns)
{
    double sum = 0;
    for (size_t i = 0; i < columns; i++)
        if (cells[i].weight > 0)
            sum += cells[i].weight * (cells[i].value - cells[i].fitted);
    return sum;
}

/* The residuals that the row leaves, as a multiple of those that a shift of 1 would leave. */
double factors_common_shift(const Loading *loadings, Cell *cells, size_t columns)
{
    double of_row = weighted_residuals(cells, columns);
    for (size_t i = 0; i < columns; i++)
        cells[i].value = 1;
    regress(loadings, cells, columns);
    double of_unit = weighted_residuals(cells, columns);
    return of_unit > 0 ? of_row / of_unit : 0;
}
