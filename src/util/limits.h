/* The stated limits on input; docs/limits.md lists them for users. */
#pragma once

enum {
    LIMIT_FILE_BYTES = 256 * 1024 * 1024, /* a result or history file */
    LIMIT_MANIFEST_BYTES = 16 * 1024 * 1024,
    LIMIT_BENCHMARKS = 100000, /* in one run */
    LIMIT_METRICS = 256,       /* of one benchmark */
    LIMIT_PASSES = 1024,       /* of one benchmark */
    LIMIT_SAMPLES = 10000000,  /* of one metric */
    LIMIT_NAME_BYTES = 4096,   /* of a benchmark, metric or pass */
};
