#include "formats/lines.h"

#include <string.h>

#define ESCAPE '\033'
#define SPACE " \t"

/* Returns the end of the sequence that `at` is in, just after its ESCAPE (ECMA-48). */
static const char *skip_escape(const char *at)
{
    if (*at == ']') {
        at += strcspn(at, "\a\033\n");
        return at + (*at == '\a');
    }
    char last_inner = '/';
    if (*at == '[') {
        last_inner = '?';
        at++;
    }
    while (*at >= ' ' && *at <= last_inner)
        at++;
    return at + (*at >= '0' && *at <= '~');
}

void lines_strip_escapes(char *text)
{
    char *out = strchr(text, ESCAPE);
    if (!out)
        return;
    for (const char *in = out; *in;) {
        if (*in == ESCAPE)
            in = skip_escape(in + 1);
        else
            *out++ = *in++;
    }
    *out = '\0';
}

bool lines_exceed(const char *text, size_t limit)
{
    size_t count = 0;
    for (; *text && count <= limit; text++)
        count += *text == '\n' || (*text == '\r' && text[1] != '\n');
    return count > limit;
}

const char *lines_next(Lines *lines)
{
    char *start = lines->end ? lines->end : lines->text;
    if (lines->end)
        *lines->end = lines->replaced;
    else
        lines->number = 1;
    for (; g_ascii_isspace(*start); start++)
        lines->number += *start == '\n';

    char *end = start + strcspn(start, "\r\n");
    while (end > start && g_ascii_isspace(end[-1]))
        end--;
    lines->end = end;
    lines->replaced = *end;
    *end = '\0';
    return end > start ? start : NULL;
}

void lines_rewind(Lines *lines)
{
    if (lines->end)
        *lines->end = lines->replaced;
    *lines = (Lines){ .text = lines->text };
}

bool lines_ended_in_tab(const Lines *lines)
{
    if (lines->replaced != ' ')
        return lines->replaced == '\t';
    return lines->end[1 + strspn(lines->end + 1, " ")] == '\t';
}

const char *lines_after(const char *text, const char *prefix)
{
    size_t length = strlen(prefix);
    if (!text || strncmp(text, prefix, length) != 0)
        return NULL;
    return text + length + strspn(text + length, SPACE);
}

const char *lines_after_number(const char *text, double *number)
{
    enum { GROUP = 3, LONGEST = 64 };
    static const char digits[] = "0123456789";
    size_t length = text ? strspn(text, digits) : 0;
    if (length == 0)
        return NULL;
    while (text[length] == ',' && strspn(text + length + 1, digits) == GROUP)
        length += 1 + GROUP;
    if (text[length] == '.')
        length += 1 + strspn(text + length + 1, digits);
    if (length >= LONGEST || text[length] == ',' || text[length] == '.')
        return NULL;

    char plain[LONGEST] = "", *out = plain;
    for (size_t i = 0; i < length; i++)
        if (text[i] != ',')
            *out++ = text[i];
    *number = g_ascii_strtod(plain, NULL);
    return lines_after(text + length, "");
}

const char *lines_after_word(const char *text, GString *word)
{
    size_t length = text ? strcspn(text, SPACE "]") : 0;
    if (length == 0)
        return NULL;
    g_string_append_len(g_string_truncate(word, 0), text, (gssize)length);
    return lines_after(text + length, "");
}
