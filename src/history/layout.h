/* The names of the files on the perf branch:
 *
 *   runs/TESTBED/MOMENT-CONTENT.json
 *   acceptances/MOMENT-CONTENT.json
 *
 * MOMENT is in microseconds since 1970, and puts the files in order. CONTENT is the start of the
 * file's id in git, so writers that have never heard of each other choose different names. */
#pragma once

#include "git/objects.h"

#define LAYOUT_ACCEPTANCES "acceptances/"
#define LAYOUT_RUNS "runs/"

enum { LAYOUT_NO_MOMENT = -1 };

/* The folder of a testbed's runs, ending in a slash. The caller frees it, like the next. */
char *layout_folder(const char *testbed);
char *layout_path(const char *folder, gint64 moment, const char *id);

/* LAYOUT_NO_MOMENT for a file that benchgate did not name. */
gint64 layout_moment(const char *path);

/* The latest moment among GitFiles, or LAYOUT_NO_MOMENT. */
gint64 layout_last_moment(const GPtrArray *files);

/* The JSON files below `folder`, oldest first and each path once (its first GitFile), in an array
 * that borrows from `files`. */
GPtrArray *layout_select(const GPtrArray *files, const char *folder);
