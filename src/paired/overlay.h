/* Giving one tree the benchmark inputs of another, so that both do the same work. */
#pragma once

#include "manifest/manifest.h"

typedef struct {
    const Manifest *manifest;
    const char *folder; /* the manifest's, from the root of either tree */
    const char *source; /* the root of the tree whose inputs count */
    bool is_ignored;    /* git ignores the manifest, so being ignored marks no input as a product */
} Overlay;

/* Returns the entries whose inputs in `root` are not the source's, borrowed, in an array that the
 * caller frees. */
GPtrArray *overlay_find_stale(const Overlay *overlay, const char *root);

/* Returns text that changes whenever an input does; the caller frees it. */
char *overlay_digest(const Overlay *overlay);

/* Replaces the stale inputs in `root`. Writes nothing outside it, wherever its links lead. */
bool overlay_apply(const Overlay *overlay, const char *root, GError **error);
