#include "model/status.h"

const char *const direction_names[] = { "lower", "higher", NULL };

const char *const status_names[] = {
    "none",         "regressed", "accepted", "inherited", "improved",
    "inconclusive", "missing",   "new",      "unchanged", NULL,
};

const char *const evidence_names[] = { "history", "paired", "samples", NULL };
