/* The dashboard: a folder of static files made from a history. docs/dashboard.md lists them. */
#pragma once

#include "model/history.h"

/* Replaces the dashboard's files in the folder `path`, and leaves any others alone. The same input
 * gives the same bytes. `repository_url` comes from links_repository_url(); NULL makes no links. */
bool site_write(const History *history, const char *path, const char *repository_url,
                GError **error);
