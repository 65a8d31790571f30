#include "util/text.h"

#include <stdbool.h>
#include <string.h>

#define ELLIPSIS "…"

char *text_printable(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *line = g_string_sized_new(strlen(valid));
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        GUnicodeType type = g_unichar_type(character);
        if ((type == G_UNICODE_CONTROL && character != '\n') || type == G_UNICODE_LINE_SEPARATOR ||
            type == G_UNICODE_PARAGRAPH_SEPARATOR)
            character = ' ';
        g_string_append_unichar(line, character);
    }
    return g_string_free(line, FALSE);
}

char *text_one_line(const char *text)
{
    return g_strdelimit(text_printable(text), "\n", ' ');
}

char *text_shorten(const char *text, size_t limit_bytes)
{
    if (strlen(text) <= limit_bytes)
        return g_strdup(text);
    const char *end = g_utf8_find_prev_char(text, text + limit_bytes - strlen(ELLIPSIS) + 1);
    return g_strdup_printf("%.*s" ELLIPSIS, end ? (int)(end - text) : 0, text);
}

char *text_short_commit(const char *commit)
{
    enum { DIGITS = 8 };
    bool is_id = strspn(commit, "0123456789abcdef") == strlen(commit);
    return is_id ? g_strndup(commit, DIGITS) : g_strdup(commit);
}

size_t text_width(const char *text)
{
    size_t width = 0;
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (!g_unichar_iszerowidth(character))
            width += g_unichar_iswide(character) ? 2 : 1;
    }
    return width;
}

unsigned text_line_number(const char *text, const char *position)
{
    unsigned line = 1;
    for (; text < position; text++)
        line += *text == '\n';
    return line;
}

/* Levenshtein's distance, ignoring ASCII case, with one row of the table at a time. */
static size_t edit_distance(const char *from, const char *to)
{
    size_t length = strlen(to);
    g_autofree size_t *row = g_new(size_t, length + 1);
    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (; *from; from++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            size_t replaced = diagonal + (g_ascii_tolower(*from) != g_ascii_tolower(to[j - 1]));
            diagonal = row[j];
            row[j] = MIN(replaced, MIN(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

const char *text_closest(const char *word, const char *const *choices)
{
    const char *closest = NULL;
    size_t least = MAX(2, strlen(word) / 3) + 1;
    for (; *choices; choices++) {
        size_t distance = edit_distance(word, *choices);
        if (distance < least) {
            least = distance;
            closest = *choices;
        }
    }
    return closest;
}

const char *text_plural(size_t count)
{
    return count == 1 ? "" : "s";
}
