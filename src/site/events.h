/* What happened in which run: the things that charts mark. */
#pragma once

#include "site/total.h"

typedef enum {
    EVENT_FAILED,     /* the gate failed the commit */
    EVENT_UNMEASURED, /* a benchmark crashed or timed out */
    EVENT_ACCEPTED,
    EVENT_CHANGE_POINT,
    EVENT_RESTART, /* another workload or harness: not comparable with what came before */
    EVENT_CPU,
    EVENT_FILLED_IN, /* the total borrows from another run */
    EVENT_KINDS,
} EventKind;

typedef struct {
    const char *name;  /* in the page's data, and the class that gives it its colour */
    const char *glyph; /* each has its own shape, so that colour is never the only clue */
    const char *label;
    bool on_line; /* drawn at the run's value, rather than at the foot of the chart */
} EventStyle;

extern const EventStyle event_styles[EVENT_KINDS];

typedef struct {
    size_t run;
    EventKind kind;
    const char *metric; /* NULL where it concerns them all */
    char *text;         /* plain text that adds to the kind's label, or NULL */
} Event;

/* Return arrays of Event, which the caller unrefs. A change of the whole run's CPU is among the
 * suite's events only, though it concerns every benchmark. */
GArray *events_of_suite(const Board *board, const Total *total);
GArray *events_of_entry(const Board *board, const Entry *entry);

/* Returns the event in plain words: "Accepted: bounds checks (Ada)". The caller frees it. */
char *events_sentence(const Event *event);
