/* What the unit printed beside a number says about it. */
#pragma once

#include <stdbool.h>

typedef enum { BETTER_UNKNOWN, BETTER_LOWER, BETTER_HIGHER } Better;

/* The strings are interned or static. */
typedef struct {
    const char *metric; /* the name to keep it under */
    const char *unit;   /* the unit to keep it in */
    double scale;       /* from the printed unit to that one */
    Better better;
    bool informative;
} Quantity;

/* A time, alone or per operation, becomes `time` in ms, and a bare size `size` in bytes. A rate is
 * brought to one second, and named after its unit: "MB/s" gives "bytes/s". Anything else is named
 * as printed. The direction is known only where the unit leaves no doubt. */
Quantity quantity_of_unit(const char *unit);

/* As quantity_of_unit(), under another name. */
Quantity quantity_named(const char *metric, const char *unit);

/* As quantity_named(), for a figure that restates or explains another. */
Quantity quantity_informative(const char *metric, const char *unit);

bool quantity_is_time(Quantity quantity);
bool quantity_is_rate(Quantity quantity);

/* Reads "lower" or "higher"; anything else, NULL included, is unknown. */
Better quantity_parse_better(const char *word);

#define METRIC_THROUGHPUT "throughput"
