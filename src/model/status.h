/* The small vocabularies of runs and verdicts, with their names in JSON and in reports. */
#pragma once

#include <glib.h>

typedef enum { DIRECTION_LOWER, DIRECTION_HIGHER } Direction; /* which is better */

/* In the order that reports list them. */
typedef enum {
    STATUS_NONE, /* not judged */
    STATUS_REGRESSED,
    STATUS_ACCEPTED,  /* slower, and the author said so: passes, and starts a new baseline */
    STATUS_INHERITED, /* as slow as an earlier commit made it */
    STATUS_IMPROVED,
    STATUS_INCONCLUSIVE,
    STATUS_MISSING,
    STATUS_NEW,
    STATUS_UNCHANGED,
} Status;

/* What decided a status. */
typedef enum {
    EVIDENCE_HISTORY,
    EVIDENCE_PAIRED,  /* both sides measured together, on one machine */
    EVIDENCE_SAMPLES, /* the samples in two result files */
} Evidence;

/* Indexed by the enumerations above, and NULL-terminated. */
extern const char *const direction_names[];
extern const char *const status_names[];
extern const char *const evidence_names[];
