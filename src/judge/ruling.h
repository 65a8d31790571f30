/* What was decided about one series, in scores; and the same as a Result, in the user's terms. */
#pragma once

#include "judge/levels.h"
#include "model/verdict.h"

typedef struct {
    Status status;
    Level baseline;  /* empty where there is none */
    double runner;   /* added to the baseline, for this runner's speed */
    double slowdown; /* from that to the candidate */
    double margin;   /* half the 95% interval of `slowdown`; NaN where unknown, as are the next */
    double p_value;
    double detectable; /* the smallest slowdown that would have been significant */
    char *note;        /* or NULL */
} Ruling;

/* A ruling with no test behind it, against the level of the points before `end`, if any. */
Ruling ruling_untested(const Series *series, size_t end, Status status);

/* Fills in `result`, and frees the note. A regression that its author accepts is
 * STATUS_ACCEPTED. */
void ruling_report(Ruling *ruling, const Series *series, Result *result);
