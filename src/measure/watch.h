/* How long the threads of a running command have waited for a CPU.
 *
 * The kernel adds a child's CPU time to its parent's, but not its waiting, which is lost when
 * the child ends. So the processes have to be looked at while they run. */
#pragma once

#include <glib.h>

enum { WATCH_INTERVAL_MS = 2 };

typedef struct Watch Watch;

/* Watches the descendants of `pid`. */
Watch *watch_new(int pid);
void watch_free(Watch *watch);

/* Takes a look, if one is due. */
void watch_look(Watch *watch);

/* The waiting of all threads seen, given the final figure for the first one; -1 if unknown. */
gint64 watch_total_ns(Watch *watch, int first_thread, gint64 first_thread_ns);
