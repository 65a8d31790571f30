/* What a command printed, in bounded memory however much that was. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { CAPTURE_LIMIT_BYTES = 64 * 1024 * 1024 };

typedef enum { STREAM_OUT, STREAM_ERR, STREAM_COUNT } Stream;

typedef struct {
    GString *tail;                /* the last of both streams, as they came */
    GString *whole[STREAM_COUNT]; /* empty unless `keep`; cut short if `overflowed` */
    bool overflowed[STREAM_COUNT];
    bool keep;
} Capture;

void capture_init(Capture *capture);
void capture_clear(Capture *capture);

/* Forgets what it holds, to start on another command. */
void capture_reset(Capture *capture, bool keep);

void capture_add(Capture *capture, Stream stream, const char *bytes, size_t length);

/* Returns the last lines as printable text, for the caller to free; NULL if there were none. */
char *capture_last_lines(const Capture *capture);
