/* Progress on standard error: a bar with the time left on a terminal, plain lines elsewhere. */
#pragma once

#include <glib.h>

typedef struct Progress Progress;

Progress *progress_new(void);

/* Also takes the bar off the screen. */
void progress_free(Progress *progress);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Progress, progress_free)

/* A ProgressFunc, whose `data` is a Progress. With a fraction it is cheap enough to call for
 * every sample; without one, every call is shown. */
void progress_update(const char *stage, const char *item, double fraction, void *data);

/* Takes the bar off the screen until the next update; call it before printing anything else. */
void progress_clear(Progress *progress);
