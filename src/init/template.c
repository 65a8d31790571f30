#include "init/template.h"

char *template_fill(const char *text, const char *const *pairs)
{
    GString *filled = g_string_new(text);
    for (; *pairs; pairs += 2) {
        g_autofree char *slot = g_strconcat("@", pairs[0], "@", NULL);
        g_autofree char *line = g_strconcat("\n", slot, "\n", NULL);
        if (!*pairs[1])
            g_string_replace(filled, line, "\n", 0);
        g_string_replace(filled, slot, pairs[1], 0);
    }
    return g_string_free(filled, FALSE);
}
