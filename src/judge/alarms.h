/* Which of a contrast's slowdowns are beyond chance, at a stated error rate for them all. */
#pragma once

#include "judge/contrast.h"

typedef enum {
    ALARM_NONE,
    ALARM_DOUBT, /* not significant, but close enough to be worth a second look */
    ALARM_OWN,   /* significant by itself */
    ALARM_SUITE, /* one of the many that together are significantly slower */
} Alarm;

/* The p-value that the most significant of `count` series must reach. */
double alarms_level(const Noise *noise, double alpha);

/* Returns an Alarm for each series, such that unchanged code raises any ALARM_OWN or ALARM_SUITE
 * with probability `alpha` at most. The caller frees them. */
Alarm *alarms_raise(const Noise *noise, const Contrast *contrast, Series *const *series,
                    double alpha);
