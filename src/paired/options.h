/* How a paired comparison is run. All zeros is the default. */
#pragma once

/* Gets one line of plain text about what is happening now. */
typedef void (*PairedProgress)(const char *message);

typedef struct {
    double budget_seconds;   /* builds aside; 0: a minute or ten rounds, whichever is longer */
    double threshold;        /* 0: each benchmark's own */
    const char *filter;      /* a glob of benchmark names, or NULL for all */
    PairedProgress progress; /* or NULL */
} PairedOptions;
