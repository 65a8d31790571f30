/* A first manifest for each kind of project. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *measures;  /* completes "it measures ..." */
    const char *marker;    /* a glob for a file at the root that such a project has; or NULL */
    const char *glob;      /* and for another file, anywhere; or NULL */
    const char *pattern;   /* what the last of those files must say; or NULL */
    const char *build;     /* the manifest's command, or NULL */
    const char *benchmark; /* the keys of its one entry */
    const char *setup;     /* a shell command that a bare runner needs first, or NULL */
    bool guards;           /* whether that entry can fail a commit */
} Starter;

/* The starter that best suits the repository at `root`. Never NULL. */
const Starter *starter_find(const char *root);

/* The manifest's text; the caller frees it. */
char *starter_manifest(const Starter *starter);
