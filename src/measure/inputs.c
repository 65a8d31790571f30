#include "measure/inputs.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <glob.h>
#include <string.h>
#include <unistd.h>

#include "git/git.h"
#include "util/error.h"

#define ANY_DEPTH "**/"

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

/* Such a link could lead in a circle. */
static bool is_link_to_folder(const char *path)
{
    return g_file_test(path, G_FILE_TEST_IS_SYMLINK) && g_file_test(path, G_FILE_TEST_IS_DIR);
}

/* Adds the file at `path`, or those below it in order. Hidden ones, such as .git, are passed
 * over there. */
static void add_files(const char *path, GPtrArray *files)
{
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        g_ptr_array_add(files, g_strdup(path));
        return;
    }
    g_autoptr(GPtrArray) children = expand("*", path);
    for (size_t i = 0; i < children->len; i++)
        if (!is_link_to_folder(children->pdata[i]))
            add_files(children->pdata[i], files);
}

static bool matches_at_any_depth(const char *ending, const char *path)
{
    for (const char *slash = path; (slash = strchr(slash, '/')); slash++)
        if (fnmatch(ending, slash + 1, FNM_PATHNAME | FNM_LEADING_DIR) == 0)
            return true;
    return false;
}

/* Adds the files below `start` that `ending` names from any folder there. Returns whether any. */
static bool add_deep_matches(const char *start, const char *ending, GPtrArray *files)
{
    g_autoptr(GPtrArray) below = g_ptr_array_new_with_free_func(g_free);
    add_files(start, below);
    size_t before = files->len;
    for (size_t i = 0; i < below->len; i++)
        if (matches_at_any_depth(ending, (char *)below->pdata[i] + strlen(start)))
            g_ptr_array_add(files, g_steal_pointer(&below->pdata[i]));
    return files->len > before;
}

/* Returns whether `pattern` names anything, be it an empty folder. */
static bool add_matches(const char *pattern, const char *folder, GPtrArray *files)
{
    g_auto(GStrv) halves = g_strsplit(pattern, ANY_DEPTH, 2);
    g_autoptr(GPtrArray) matches = expand(halves[0], folder);
    bool found = false;
    for (size_t i = 0; i < matches->len; i++) {
        if (halves[1])
            found |= add_deep_matches(matches->pdata[i], halves[1], files);
        else
            add_files(matches->pdata[i], files);
    }
    return halves[1] ? found : matches->len > 0;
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

static bool check_further_inputs(const Entry *entry, const char *folder, GError **error)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    for (const char *const *pattern = entry->inputs; pattern && *pattern; pattern++)
        if (!add_matches(*pattern, folder, files))
            return error_set(error, "inputs: nothing in %s matches '%s'", folder, *pattern);
    return true;
}

GPtrArray *inputs_find(const Entry *entry, const char *folder, GError **error)
{
    if (!check_further_inputs(entry, folder, error))
        return NULL;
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

GPtrArray *inputs_files(const Entry *entry, const char *folder)
{
    GPtrArray *files = g_ptr_array_new_with_free_func(g_free);
    if (entry->path)
        add_matches(entry->path, folder, files);
    for (const char *const *pattern = entry->inputs; pattern && *pattern; pattern++)
        add_matches(*pattern, folder, files);
    return files;
}

GHashTable *inputs_ignored(const GPtrArray *entries, const char *folder)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < entries->len; i++)
        g_ptr_array_extend_and_steal(files, inputs_files(entries->pdata[i], folder));
    g_autoptr(GHashTable) borrowed = git_ignored(folder, files);
    GHashTable *ignored = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < files->len; i++)
        if (g_hash_table_contains(borrowed, files->pdata[i]))
            g_hash_table_add(ignored, g_strdup(files->pdata[i]));
    return ignored;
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
                           GHashTable *ignored, GError **error)
{
    g_autoptr(GPtrArray) files = inputs_files(entry, folder);
    size_t sources = 0;
    for (size_t i = 0; i < files->len; i++) {
        if (g_hash_table_contains(ignored, files->pdata[i]))
            continue;
        if (!digest_file(digest, files->pdata[i], error))
            return false;
        sources++;
    }
    if (files->len > 0 && sources == 0)
        digest_text(digest, "path", entry->path);
    return true;
}

/* Stored runs hold these digests: to change what goes into one restarts every user's baselines. */
const char *inputs_digest(const Entry *entry, const char *folder, GHashTable *ignored,
                          GError **error)
{
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    digest_text(digest, "command", entry->command);
    digest_text(digest, "level", entry->opt_level);
    digest_text(digest, "setup", entry->setup);
    digest_text(digest, "prepare", entry->prepare);
    digest_text(digest, "run", entry->run);
    for (const char *const *variable = entry->env; variable && *variable; variable++)
        digest_text(digest, "env", *variable);
    if (!digest_sources(digest, entry, folder, ignored, error))
        return NULL;
    g_autofree char *digits = g_strndup(g_checksum_get_string(digest), FINGERPRINT_DIGITS);
    return g_intern_string(digits);
}
