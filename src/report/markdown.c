#include "report/markdown.h"

#include <string.h>

#include "util/text.h"

enum { LONGEST_SPAN_BYTES = 400, BLOCK_FENCE_LENGTH = 3 };

/* Returns a run of backticks longer than any in `text`. */
static char *fence_for(const char *text, size_t shortest)
{
    size_t length = shortest;
    while ((text = strchr(text, '`'))) {
        size_t run = strspn(text, "`");
        length = MAX(length, run + 1);
        text += run;
    }
    return g_strnfill(length, '`');
}

char *markdown_code(const char *text)
{
    g_autofree char *line = text_one_line(text);
    g_autofree char *shown = text_shorten(g_strstrip(line), LONGEST_SPAN_BYTES);
    g_autofree char *fence = fence_for(shown, 1);
    const char *padding = fence[1] || !*shown ? " " : "";
    return g_strconcat(fence, padding, shown, padding, fence, NULL);
}

/* Whether GitHub finds nothing in it to format, link or notify. */
static bool is_inert(const char *text)
{
    static const char *const links[] = { "//", "www.", "GH-", "gh-" };
    for (size_t i = 0; i < G_N_ELEMENTS(links); i++)
        if (strstr(text, links[i]))
            return false;
    for (const char *at = text; *at; at++) {
        bool ends_word = at[1] == ' ' || at[1] == '\0';
        bool inside_word = at > text && g_ascii_isalnum(at[-1]) && g_ascii_isalnum(at[1]);
        if (g_ascii_ispunct(*at) && !strchr("%\"'(),.;+-/=", *at) && !(*at == ':' && ends_word) &&
            !(*at == '_' && inside_word))
            return false;
    }
    return true;
}

char *markdown_text(const char *text)
{
    g_autofree char *line = text_one_line(text);
    return is_inert(line) ? text_shorten(g_strstrip(line), LONGEST_SPAN_BYTES)
                          : markdown_code(line);
}

char *markdown_cell(const char *text, bool literal)
{
    g_autofree char *span = literal && *text ? markdown_code(text) : markdown_text(text);
    GString *cell = g_string_new(span);
    g_string_replace(cell, "|", "\\|", 0);
    return g_string_free(cell, FALSE);
}

char *markdown_block(const char *text)
{
    g_autofree char *lines = text_printable(text);
    g_autofree char *fence = fence_for(lines, BLOCK_FENCE_LENGTH);
    return g_strconcat(fence, "text\n", g_strchomp(lines), "\n", fence, "\n", NULL);
}

void markdown_append_omission(GString *out, size_t count, size_t limit_bytes)
{
    if (count > 0 && out->len + MARKDOWN_OMISSION_BYTES <= limit_bytes)
        g_string_append_printf(out, "\n_%zu more did not fit here._\n", count);
}
