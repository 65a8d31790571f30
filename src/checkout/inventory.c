#include "checkout/inventory.h"

#include <string.h>
#include <sys/stat.h>

#include "util/file.h"

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

/* A record has a line "STAMP\tPATH" for each file and folder, its path escaped as in C. */

typedef bool (*Visitor)(const char *path, const char *line, const struct stat *status, void *data);

static char *line_for(const char *relative, const struct stat *status)
{
    g_autofree char *escaped = g_strescape(relative, NULL);
    /* A folder's time changes with whatever comes and goes in it, and archives do not keep a
     * link's everywhere. */
    if (!S_ISREG(status->st_mode))
        return g_strdup_printf("%o\t%s", (unsigned)(status->st_mode & S_IFMT), escaped);
    return g_strdup_printf("%lld %lld.%ld\t%s", (long long)status->st_size,
                           (long long)status->st_mtim.tv_sec, status->st_mtim.tv_nsec, escaped);
}

/* Goes into a folder if `visit` returns true for it. Git's own files are no part of a build. */
static void walk(const char *folder, size_t root_length, Visitor visit, void *data)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        struct stat status;
        if (g_str_equal(name, ".git") || lstat(path, &status) != 0)
            continue;
        g_autofree char *line = line_for(path + root_length, &status);
        if (visit(path, line, &status, data) && S_ISDIR(status.st_mode))
            walk(path, root_length, visit, data);
    }
}

typedef struct {
    GString *text;
    guint64 size_bytes;
} Survey;

static bool note(G_GNUC_UNUSED const char *path, const char *line, const struct stat *status,
                 void *data)
{
    Survey *survey = data;
    g_string_append_printf(survey->text, "%s\n", line);
    survey->size_bytes += status->st_size;
    return true;
}

bool inventory_take(const char *root, const char *record, guint64 *size_bytes, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    Survey survey = { .text = text };
    walk(root, strlen(root), note, &survey);
    *size_bytes = survey.size_bytes;
    return file_write_text(record, text->str, error);
}

static bool tick_off(const char *path, const char *line, G_GNUC_UNUSED const struct stat *status,
                     void *expected)
{
    if (g_hash_table_remove(expected, line))
        return true;
    file_remove_tree(path);
    return false;
}

bool inventory_restore(const char *root, const char *record)
{
    g_autofree char *text = NULL;
    if (!g_file_get_contents(record, &text, NULL, NULL))
        return false;
    g_autoptr(GHashTable) expected = g_hash_table_new(g_str_hash, g_str_equal);
    char *rest = NULL;
    for (char *line = strtok_r(text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest))
        g_hash_table_add(expected, line);
    walk(root, strlen(root), tick_off, expected);
    return g_hash_table_size(expected) == 0;
}

bool inventory_has_any(const char *record, const char *const *names)
{
    g_autofree char *text = NULL;
    if (!g_file_get_contents(record, &text, NULL, NULL))
        return false;
    for (; *names; names++) {
        g_autofree char *ending = g_strconcat("/", *names, "\n", NULL);
        if (strstr(text, ending))
            return true;
    }
    return false;
}
