/* Temporary folders that never outlive their use. */
#pragma once

#include <glib.h>

typedef struct {
    char *path; /* absolute, and of the same length for every scratch folder */
    int lock;
} Scratch;

/* Makes an empty folder under $TMPDIR, and removes any that a killed benchgate left there. */
Scratch *scratch_new(GError **error);

/* Removes the folder with all that is in it. */
void scratch_free(Scratch *scratch);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scratch, scratch_free)
