/* One reader per format; formats.c has the tables that list them. */
#pragma once

#include "formats/collector.h"
#include "formats/documents.h"
#include "formats/lines.h"

typedef struct {
    const char *harness;
    bool (*recognises)(const json_t *document);
    void (*read)(Collector *collector, const json_t *document);
} JsonFormat;

enum { TEXT_FORMAT_MARKS = 4 };

/* A text reader passes over the lines that are not its tool's. After an error, `lines` is at the
 * line to blame. */
typedef struct {
    const char *harness;
    void (*read)(Collector *collector, Lines *lines);
    const char *marks[TEXT_FORMAT_MARKS]; /* a text with none of these is not worth reading */
} TextFormat;

extern const JsonFormat format_bmf, format_custom, format_google_benchmark, format_hyperfine,
    format_jmh, format_pytest;
extern const TextFormat format_cargo, format_criterion, format_go, format_libtest;

/* The cause given for a benchmark at which a harness's output stops. */
#define CAUSE_CUT_SHORT "the output ends before its result"

/* Tells the collector where one of Cargo's bench targets starts, if `line` says so. */
void cargo_note_target(Collector *collector, const char *line);
