/* Ctrl-C, SIGTERM and SIGHUP, turned into an ordinary error so that cleanup runs. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* From now on those signals only leave a mark, and make blocking calls fail with EINTR.
 * Call it before making anything that must be cleaned up; scratch_new() does. */
void interrupt_defer(void);

/* Returns false, with the error "interrupted", once such a signal has come. */
bool interrupt_check(GError **error);

/* Dies of the deferred signal, if there was one, so that the calling shell sees the real cause. */
void interrupt_finish(void);
