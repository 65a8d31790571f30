/* Whether a benchmark runs what its own tree built.
 *
 * If both sides run one program, say one that the build installs, they agree whatever the commit
 * did. This reads the entry's commands, and the shell scripts that they start, to tell. */
#pragma once

#include "manifest/manifest.h"

/* In rising order of precedence. */
typedef enum {
    PROVENANCE_UNKNOWN, /* nothing that it runs is seen to come from the tree */
    PROVENANCE_OWN,
    PROVENANCE_SHARED, /* it runs something from the user's checkout, or that a build installed */
} Provenance;

typedef struct {
    const char *root;     /* the tree that the benchmark runs in */
    const char *folder;   /* what stands for the manifest's folder */
    const char *checkout; /* the root of the user's own */
    const char *build;    /* the manifest's, or NULL */
    gint64 built_since;   /* in microseconds since 1970: no build of this job started earlier */
} Surroundings;

Provenance provenance_of(const Entry *entry, const Surroundings *surroundings);
