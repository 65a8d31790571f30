#include "paired/location.h"

#include <glib.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

char *location_resolve(const char *path)
{
    char real[PATH_MAX];
    if (realpath(path, real))
        return g_strdup(real);
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *parent = g_path_get_dirname(absolute);
    g_autofree char *name = g_path_get_basename(absolute);
    g_autofree char *folder =
        g_str_equal(parent, "/") ? g_strdup(parent) : location_resolve(parent);
    return g_build_filename(folder, name, NULL);
}

const char *location_below(const char *path, const char *root)
{
    if (!g_str_has_prefix(path, root))
        return NULL;
    const char *rest = path + strlen(root);
    return *rest == '\0' ? rest : *rest == '/' ? rest + 1 : NULL;
}

bool location_leads_into(const char *path, const char *root)
{
    g_autofree char *real_path = location_resolve(path);
    g_autofree char *real_root = location_resolve(root);
    return location_below(real_path, real_root) != NULL;
}

char *location_move(const char *path, const char *from, const char *to)
{
    const char *rest = location_below(path, from);
    return rest ? g_build_filename(to, rest, NULL) : NULL;
}
