/* The dashboard: a folder of static files made from a history. docs/dashboard.md lists them. */
#pragma once

#include "model/history.h"

typedef struct Site Site;

/* Starts to write the dashboard into the folder `path`, whose other files are left alone. Printing
 * history.json takes longer than all the rest, so that goes on in the background from now.
 * Both arguments must last until site_finish(). */
Site *site_begin(const History *history, const char *path);

/* Writes the rest, and frees `site`. The same input gives the same bytes. `repository_url` comes
 * from links_repository_url(); NULL makes no links. */
bool site_finish(Site *site, const char *repository_url, GError **error);
