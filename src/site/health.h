/* The short answer to "are we slower?", and the badge that shows it. */
#pragma once

#include "site/board.h"

typedef enum { TONE_QUIET, TONE_GOOD, TONE_WARNING, TONE_BAD } Tone;

/* The CSS class of each tone. */
extern const char *const tone_names[];

typedef struct {
    Tone tone;
    char *brief;    /* "2 regressions" */
    char *headline; /* "2 benchmarks regressed" */
} Health;

Health *health_new(const Board *board);
void health_free(Health *health);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Health, health_free)

/* Returns an SVG document; the caller frees it. */
char *health_badge(const Health *health);
