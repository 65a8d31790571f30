#include "formats/go_names.h"

#include <stdbool.h>
#include <string.h>

struct GoNames {
    GHashTable *stems;    /* from a name without its suffix to the suffix; NULL if it has several */
    GHashTable *suffixes; /* all that occur, "" included */
    GHashTable *certain;  /* those of top-level names, which as identifiers have no dash */
};

/* Returns the "-N" at the end of `name`, or the "" there. */
static const char *suffix_of(const char *name)
{
    const char *dash = strrchr(name, '-');
    bool numeric = dash && dash[1] && !dash[1 + strspn(dash + 1, "0123456789")];
    return numeric ? dash : name + strlen(name);
}

GoNames *go_names_new(void)
{
    GoNames *names = g_new(GoNames, 1);
    names->stems = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    names->suffixes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    names->certain = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return names;
}

void go_names_free(GoNames *names)
{
    if (!names)
        return;
    g_hash_table_unref(names->stems);
    g_hash_table_unref(names->suffixes);
    g_hash_table_unref(names->certain);
    g_free(names);
}

size_t go_names_add(GoNames *names, const char *printed)
{
    const char *suffix = suffix_of(printed);
    g_autofree char *stem = g_strndup(printed, suffix - printed);
    void *earlier = NULL;
    bool known = g_hash_table_lookup_extended(names->stems, stem, NULL, &earlier);
    if (g_strcmp0(earlier, suffix) != 0) {
        g_hash_table_insert(names->stems, g_steal_pointer(&stem), known ? NULL : g_strdup(suffix));
        g_hash_table_add(names->suffixes, g_strdup(suffix));
        if (!strchr(printed, '/'))
            g_hash_table_add(names->certain, g_strdup(suffix));
    }
    return MAX(g_hash_table_size(names->stems), g_hash_table_size(names->suffixes));
}

char *go_names_resolve(const GoNames *names, const char *printed)
{
    const char *suffix = suffix_of(printed);
    g_autofree char *stem = g_strndup(printed, suffix - printed);
    bool counts_cpus =
        g_hash_table_contains(names->certain, suffix) || g_hash_table_size(names->suffixes) == 1;
    bool removable = counts_cpus && g_hash_table_lookup(names->stems, stem);
    return removable ? g_steal_pointer(&stem) : g_strdup(printed);
}
