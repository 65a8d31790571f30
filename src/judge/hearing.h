/* The tests of one candidate against the series that share a noise model. */
#pragma once

#include "judge/alarms.h"
#include "judge/levels.h"

typedef struct {
    Series *const *series;
    size_t count;
    double alpha; /* their share of the error rate */
    Noise *noise;

    /* Against each series' present level, which is the slow one where a regression is open. */
    Level *levels;
    Contrast *contrast;
    Alarm *alarms;
    bool *foreshadowed; /* has an alarm, but is no slower than the last runs already were */

    /* Against the levels before the open regressions; NULL if none is open. */
    Contrast *recovery;
} Hearing;

/* Borrows the series, each of which needs three points or more. */
Hearing *hearing_new(Series *const *series, size_t count, size_t run_count, double alpha);
void hearing_free(Hearing *hearing);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Hearing, hearing_free)
