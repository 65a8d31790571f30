/* The few patterns in which many measurements move together: probabilistic principal components
 * (Tipping and Bishop 1999, J. R. Statist. Soc. B 61). */
#pragma once

#include <stddef.h>

enum { FACTORS_MOST = 3 };

/* How far one column moves with one standard deviation of each factor. */
typedef struct {
    double on[FACTORS_MOST];
} Loading;

/* Finds `factor_count` factors in a table of deviations from zero, stored row by row with NaN
 * where one is missing, and writes a Loading for each column. `spreads` weighs the columns: each
 * one's own noise, up to a common multiple. Returns that multiple. */
double factors_fit(const double *table, size_t rows, size_t columns, const double *spreads,
                   size_t factor_count, Loading *loadings);

/* One column of one row. */
typedef struct {
    double value;    /* in: NaN if it is to say nothing about the factors */
    double variance; /* in: of the column's own noise; above zero */
    double fitted;   /* out: what the factors account for */
    double expected; /* out: the same, judging by the other columns only */
    double doubt;    /* out: the variance of `expected` */
    double weight;   /* private */
} Cell;

/* Estimates the factors of one row, leaving out the cells that stand far from the rest. */
void factors_explain(const Loading *loadings, Cell *cells, size_t columns);

/* After factors_explain(): the shift of all the cells alike that the factors leave unexplained, by
 * generalised least squares. Overwrites the cells. */
double factors_common_shift(const Loading *loadings, Cell *cells, size_t columns);
