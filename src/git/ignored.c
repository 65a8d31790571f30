#include <string.h>

#include "git/process.h"

static bool is_below_any(GHashTable *roots, const char *path)
{
    g_autofree char *ancestor = g_canonicalize_filename(path, NULL);
    for (char *end = ancestor + strlen(ancestor); end; end = strrchr(ancestor, '/')) {
        *end = '\0';
        if (g_hash_table_contains(roots, ancestor))
            return true;
    }
    return false;
}

/* The pathspec that spares git a walk of the whole work tree, where it can. */
static const char *scope_of(const char *directory, const GPtrArray *paths)
{
    g_autoptr(GHashTable) top = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_hash_table_add(top, g_canonicalize_filename(directory, NULL));
    for (guint i = 0; i < paths->len; i++)
        if (!is_below_any(top, paths->pdata[i]))
            return ":/";
    return ".";
}

/* `git check-ignore` would give up at the first path in a submodule or behind a link. */
GHashTable *git_ignored(const char *directory, const GPtrArray *paths)
{
    const GitCall call = { .arguments = ARGUMENTS("ls-files", "-z", "--others", "--ignored",
                                                  "--exclude-standard", "--directory",
                                                  scope_of(directory, paths)),
                           .directory = directory };
    g_auto(GStrv) listed = paths->len ? git_records(NULL, &call, 0, NULL) : NULL;
    g_autoptr(GHashTable) roots = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (char **name = listed; listed && *name; name++)
        g_hash_table_add(roots, g_canonicalize_filename(*name, directory));

    GHashTable *ignored = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < paths->len; i++)
        if (is_below_any(roots, paths->pdata[i]))
            g_hash_table_add(ignored, paths->pdata[i]);
    return ignored;
}
