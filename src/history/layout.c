#include "history/layout.h"

#include <string.h>

#define SUFFIX ".json"

enum { MOMENT_DIGITS = 16, CONTENT_DIGITS = 12 };

char *layout_folder(const char *testbed)
{
    g_autofree char *escaped = g_uri_escape_string(testbed, NULL, false);
    /* Git refuses folders named "..", ".git" and the like. */
    bool dotted = escaped[0] == '.';
    return g_strconcat(LAYOUT_RUNS, dotted ? "%2E" : "", escaped + dotted, "/", NULL);
}

char *layout_path(const char *folder, gint64 moment, const char *id)
{
    return g_strdup_printf("%s%0*" G_GINT64_FORMAT "-%.*s" SUFFIX, folder, MOMENT_DIGITS, moment,
                           CONTENT_DIGITS, id);
}

static const char *file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

gint64 layout_moment(const char *path)
{
    const char *name = file_name(path);
    if (strspn(name, "0123456789") != MOMENT_DIGITS || name[MOMENT_DIGITS] != '-')
        return LAYOUT_NO_MOMENT;
    const char *content = name + MOMENT_DIGITS + 1;
    bool ours = strspn(content, "0123456789abcdef") == CONTENT_DIGITS &&
                g_str_equal(content + CONTENT_DIGITS, SUFFIX);
    return ours ? g_ascii_strtoll(name, NULL, 10) : LAYOUT_NO_MOMENT;
}

gint64 layout_last_moment(const GPtrArray *files)
{
    gint64 last = LAYOUT_NO_MOMENT;
    for (guint i = 0; i < files->len; i++) {
        gint64 moment = layout_moment(((const GitFile *)files->pdata[i])->path);
        last = MAX(last, moment);
    }
    return last;
}

static int compare_files(const void *one, const void *other)
{
    const char *path = (*(GitFile *const *)one)->path;
    const char *other_path = (*(GitFile *const *)other)->path;
    int order = strcmp(file_name(path), file_name(other_path));
    return order ? order : strcmp(path, other_path);
}

GPtrArray *layout_select(const GPtrArray *files, const char *folder)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    GPtrArray *chosen = g_ptr_array_new();
    for (guint i = 0; i < files->len; i++) {
        GitFile *file = files->pdata[i];
        if (g_str_has_prefix(file->path, folder) && g_str_has_suffix(file->path, SUFFIX) &&
            g_hash_table_add(seen, file->path))
            g_ptr_array_add(chosen, file);
    }
    g_ptr_array_sort(chosen, compare_files);
    return chosen;
}
