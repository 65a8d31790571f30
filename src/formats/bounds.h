/* Limits on another tool's file as a whole, which bound the time and memory that reading takes.
 * Those on one run or benchmark are in util/limits.h. */
#pragma once

enum {
    LIMIT_FILE_LINES = 10000000,
    LIMIT_FILE_VALUES = 12000000,    /* numbers and other JSON values */
    LIMIT_FILE_JSON_NODES = 5000000, /* keys, objects and arrays, which cost the most to hold */
    LIMIT_FILE_METRICS = 1000000,    /* over all its benchmarks */
};
