#include "measure/capture.h"

#include <string.h>

#include "util/text.h"

enum { TAIL_BYTES = 2048, TAIL_LINES = 20 };

void capture_init(Capture *capture)
{
    *capture = (Capture){ .tail = g_string_new(NULL) };
    for (Stream stream = 0; stream < STREAM_COUNT; stream++)
        capture->whole[stream] = g_string_new(NULL);
}

void capture_clear(Capture *capture)
{
    g_string_free(capture->tail, TRUE);
    for (Stream stream = 0; stream < STREAM_COUNT; stream++)
        g_string_free(capture->whole[stream], TRUE);
}

void capture_reset(Capture *capture, bool keep)
{
    capture->keep = keep;
    g_string_truncate(capture->tail, 0);
    for (Stream stream = 0; stream < STREAM_COUNT; stream++) {
        g_string_truncate(capture->whole[stream], 0);
        capture->overflowed[stream] = false;
    }
}

void capture_add(Capture *capture, Stream stream, const char *bytes, size_t length)
{
    size_t last = MIN(length, TAIL_BYTES);
    if (capture->tail->len + last > TAIL_BYTES)
        g_string_erase(capture->tail, 0, (gssize)(capture->tail->len + last - TAIL_BYTES));
    g_string_append_len(capture->tail, bytes + length - last, (gssize)last);

    if (!capture->keep || capture->overflowed[stream])
        return;
    if (capture->whole[stream]->len + length > CAPTURE_LIMIT_BYTES)
        capture->overflowed[stream] = true;
    else
        g_string_append_len(capture->whole[stream], bytes, (gssize)length);
}

char *capture_last_lines(const Capture *capture)
{
    g_autofree char *valid = g_utf8_make_valid(capture->tail->str, (gssize)capture->tail->len);
    g_autoptr(GRegex) colours =
        g_regex_new("\x1b\\[[0-9;?]*[A-Za-z]|\r$", G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *plain = g_regex_replace_literal(colours, valid, -1, 0, "", 0, NULL);
    g_autofree char *text = g_strchomp(text_printable(plain));

    const char *start = text + strlen(text);
    for (int lines = 0; start > text && (start[-1] != '\n' || ++lines < TAIL_LINES);)
        start--;
    return *start ? g_strdup(start) : NULL;
}
