#include "measure/inputs.h"

#include <fcntl.h>
#include <glob.h>
#include <string.h>
#include <unistd.h>

#include "git/git.h"
#include "util/error.h"

enum { CHUNK_BYTES = 64 * 1024, FINGERPRINT_DIGITS = 16 };

static int compare_paths(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

/* Returns the sorted paths that `pattern` names. A file of that very name comes before any
 * reading of it as a glob. */
static GPtrArray *expand(const char *pattern, const char *folder)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *literal = g_canonicalize_filename(pattern, folder);
    if (g_file_test(literal, G_FILE_TEST_EXISTS)) {
        g_ptr_array_add(paths, g_steal_pointer(&literal));
        return paths;
    }

    g_autoptr(GString) escaped = g_string_new(NULL);
    for (const char *at = folder; *at; at++)
        g_string_append_printf(escaped, "%s%c", strchr("*?[\\", *at) ? "\\" : "", *at);
    g_autofree char *absolute = g_canonicalize_filename(pattern, escaped->str);
    glob_t matches = { 0 };
    if (glob(absolute, GLOB_NOSORT, NULL, &matches) == 0)
        for (size_t i = 0; i < matches.gl_pathc; i++)
            g_ptr_array_add(paths, g_strdup(matches.gl_pathv[i]));
    globfree(&matches);
    g_ptr_array_sort(paths, compare_paths);
    return paths;
}

/* Adds the file at `path`, or those below it in order. Hidden ones, such as .git, are passed
 * over there, and so are links to folders, which could lead in a circle. */
static void add_files(const char *path, GPtrArray *files)
{
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        g_ptr_array_add(files, g_strdup(path));
        return;
    }
    g_autoptr(GPtrArray) children = expand("*", path);
    for (size_t i = 0; i < children->len; i++) {
        const char *child = children->pdata[i];
        if (!g_file_test(child, G_FILE_TEST_IS_SYMLINK) || !g_file_test(child, G_FILE_TEST_IS_DIR))
            add_files(child, files);
    }
}

/* Returns whether `pattern` names anything, be it an empty folder. */
static bool add_matches(const char *pattern, const char *folder, GPtrArray *files)
{
    g_autoptr(GPtrArray) matches = expand(pattern, folder);
    for (size_t i = 0; i < matches->len; i++)
        add_files(matches->pdata[i], files);
    return matches->len > 0;
}

static GPtrArray *find_aggregate(const Entry *entry, const char *folder, GError **error)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    add_matches(entry->path, folder, files);
    if (files->len == 0) {
        error_set(error, "path: no file in %s matches '%s'", folder, entry->path);
        return NULL;
    }
    return g_steal_pointer(&files);
}

GPtrArray *inputs_find(const Entry *entry, const char *folder, GError **error)
{
    if (entry->aggregate)
        return find_aggregate(entry, folder, error);
    g_autofree char *path = entry->path ? g_canonicalize_filename(entry->path, folder) : NULL;
    if (path && !g_file_test(path, G_FILE_TEST_EXISTS)) {
        error_set(error, "path: there is no %s; %s", path,
                  strchr(entry->path, '*') ? "a pattern needs type = \"spec_aggregate\""
                                           : "paths are relative to the manifest");
        return NULL;
    }
    GPtrArray *inputs = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(inputs, g_steal_pointer(&path));
    return inputs;
}

/* `unmatched` becomes one of `inputs` that names nothing, if there is one. */
static GPtrArray *list_files(const Entry *entry, const char *folder, const char **unmatched)
{
    GPtrArray *files = g_ptr_array_new_with_free_func(g_free);
    if (entry->path)
        add_matches(entry->path, folder, files);
    for (const char *const *pattern = entry->inputs; pattern && *pattern; pattern++)
        if (!add_matches(*pattern, folder, files))
            *unmatched = *pattern;
    return files;
}

GPtrArray *inputs_files(const Entry *entry, const char *folder)
{
    const char *unmatched = NULL;
    return list_files(entry, folder, &unmatched);
}

/* Labelled and terminated, so that two different lists never run together into the same bytes. */
static void digest_text(GChecksum *digest, const char *label, const char *text)
{
    if (!text)
        return;
    g_checksum_update(digest, (const guchar *)label, (gssize)strlen(label) + 1);
    g_checksum_update(digest, (const guchar *)text, (gssize)strlen(text) + 1);
}

static bool digest_file(GChecksum *digest, const char *path, GError **error)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return error_set_errno(error, "cannot read %s", path);
    g_autoptr(GChecksum) content = g_checksum_new(G_CHECKSUM_SHA256);
    guchar chunk[CHUNK_BYTES];
    ssize_t length = 0;
    while ((length = read(fd, chunk, sizeof chunk)) > 0)
        g_checksum_update(content, chunk, length);
    bool complete = length == 0 || error_set_errno(error, "cannot read %s", path);
    close(fd);
    digest_text(digest, "file", g_checksum_get_string(content));
    return complete;
}

/* What git ignores is a build product. It may change with every commit, and would then restart
 * the baseline just when there is something to catch. */
static bool digest_sources(GChecksum *digest, const Entry *entry, const char *folder,
                           const GPtrArray *files, GError **error)
{
    g_autoptr(GHashTable) ignored = git_ignored(folder, files);
    if (g_hash_table_size(ignored) == files->len)
        digest_text(digest, "path", entry->path);
    for (size_t i = 0; i < files->len; i++)
        if (!g_hash_table_contains(ignored, files->pdata[i]) &&
            !digest_file(digest, files->pdata[i], error))
            return false;
    return true;
}

/* Stored runs hold these digests: to change what goes into one restarts every user's baselines. */
const char *inputs_fingerprint(const Entry *entry, const char *folder, GError **error)
{
    const char *unmatched = NULL;
    g_autoptr(GPtrArray) files = list_files(entry, folder, &unmatched);
    if (unmatched) {
        error_set(error, "inputs: nothing in %s matches '%s'", folder, unmatched);
        return NULL;
    }

    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    digest_text(digest, "command", entry->command);
    digest_text(digest, "level", entry->opt_level);
    digest_text(digest, "setup", entry->setup);
    digest_text(digest, "prepare", entry->prepare);
    digest_text(digest, "run", entry->run);
    for (const char *const *variable = entry->env; variable && *variable; variable++)
        digest_text(digest, "env", *variable);
    if (files->len > 0 && !digest_sources(digest, entry, folder, files, error))
        return NULL;
    g_autofree char *digits = g_strndup(g_checksum_get_string(digest), FINGERPRINT_DIGITS);
    return g_intern_string(digits);
}
