#include "formats/go_line.h"

#include <string.h>

#include "util/limits.h"

#define NAME_PREFIX "Benchmark"
#define SPACE " \t"

char *go_line_name(const char *line, bool ended_in_tab, const char **rest)
{
    /* Go prints a tab after the name, which marks it even behind output with no newline. */
    const char *start = line;
    if (!g_str_has_prefix(line, NAME_PREFIX)) {
        const char *end = line + strcspn(line, "\t");
        if (!*end && !ended_in_tab)
            return NULL;
        while (end > line && end[-1] == ' ')
            end--;
        for (start = end; start > line && start[-1] != ' ';)
            start--;
        start = g_strstr_len(start, end - start, NAME_PREFIX);
        if (!start)
            return NULL;
    }
    if (g_unichar_islower(g_utf8_get_char(start + strlen(NAME_PREFIX))))
        return NULL;
    *rest = start + strcspn(start, SPACE);
    return g_strndup(start, *rest - start);
}

/* Moves `*end` back over the last word before it, and returns that word's length. */
static size_t take_last_word(const char *text, const char **end)
{
    const char *at = *end;
    while (at > text && g_ascii_isspace(at[-1]))
        at--;
    const char *word_end = at;
    while (at > text && !g_ascii_isspace(at[-1]))
        at--;
    *end = at;
    return word_end - at;
}

static bool parse_number(const char *word, size_t length, double *number)
{
    char *end = NULL;
    *number = g_ascii_strtod(word, &end);
    return length > 0 && end == word + length;
}

static void reverse(GArray *figures)
{
    GoFigure *first = &g_array_index(figures, GoFigure, 0);
    for (GoFigure *last = first + figures->len - 1; first < last; first++, last--) {
        GoFigure kept = *first;
        *first = *last;
        *last = kept;
    }
}

/* Works from the end of the line, which is the part that no other output can have spoilt. */
bool go_line_figures(const char *text, bool after_noise, GArray *figures)
{
    g_array_set_size(figures, 0);
    const char *start = text + strlen(text);
    while (figures->len <= LIMIT_METRICS) {
        const char *at = start;
        GoFigure figure = { .unit_length = take_last_word(text, &at) };
        figure.unit = at;
        if (parse_number(figure.unit, figure.unit_length, &figure.value))
            break;
        size_t length = take_last_word(text, &at);
        if (!parse_number(at, length, &figure.value))
            break;
        g_array_append_val(figures, figure);
        start = at;
    }
    if (figures->len == 0)
        return false;
    reverse(figures);
    if (figures->len > LIMIT_METRICS)
        return true;

    size_t length = take_last_word(text, &start);
    if (after_noise && length > 0 && start[length] == '\t')
        return g_ascii_isdigit(start[length - 1]);
    return length > 0 && strspn(start, "0123456789") == length &&
           start == text + strspn(text, SPACE);
}
