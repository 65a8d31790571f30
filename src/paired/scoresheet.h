/* The pairs that one trial has gathered, by benchmark and metric. */
#pragma once

#include "paired/methods.h"

/* One metric of one benchmark. The methods differ in noise, so their pairs are never mixed. */
typedef struct {
    const char *harness;
    PairedSeries *series[METHOD_COUNT];
    double unpaired[SIDE_COUNT]; /* the last value that the other side had no match for, or NaN */
} Row;

typedef struct {
    GPtrArray *rows;   /* of Row, in order of appearance */
    GHashTable *index; /* the same rows, as a set */
} Scoresheet;

void scoresheet_init(Scoresheet *sheet);
void scoresheet_clear(Scoresheet *sheet);

/* Enters one round: each side's array of Benchmarks, or NULL where it has none. */
void scoresheet_enter(Scoresheet *sheet, Method method, GPtrArray *const benchmarks[SIDE_COUNT]);

/* Whether both sides have given it a value in one round. */
bool row_is_paired(const Row *row);

/* Of the sound methods, the one whose series gives the row's result so far. */
Method row_best_method(const Row *row, const Methods *methods);

/* Takes the result out of the row: that of `method`, or else `new` or `missing`. */
Result *row_take_result(Row *row, Method method);
