#include "paired/overlay.h"

#include <glib/gstdio.h>
#include <utime.h>

#include "measure/inputs.h"
#include "paired/location.h"
#include "util/error.h"

/* One tree's inputs. */
typedef struct {
    const char *root;
    char *folder;
    GHashTable *products; /* files that git ignores, which each tree builds for itself */
} TreeInputs;

static TreeInputs tree_inputs(const Overlay *overlay, const char *root)
{
    char *folder = g_canonicalize_filename(overlay->folder, root);
    GHashTable *products = overlay->is_ignored ? g_hash_table_new(NULL, NULL)
                                               : inputs_ignored(overlay->manifest->entries, folder);
    return (TreeInputs){ root, folder, products };
}

static void tree_inputs_clear(TreeInputs *inputs)
{
    g_free(inputs->folder);
    g_hash_table_unref(inputs->products);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TreeInputs, tree_inputs_clear)

/* The entry's files that belong to the tree. */
static GPtrArray *sources_of(const TreeInputs *inputs, const Entry *entry)
{
    GPtrArray *files = inputs_files(entry, inputs->folder);
    for (guint i = files->len; i-- > 0;)
        if (g_hash_table_contains(inputs->products, files->pdata[i]) ||
            !location_below(files->pdata[i], inputs->root))
            g_ptr_array_remove_index(files, i);
    return files;
}

/* A line for each file, with its name and a digest of its content. */
static char *describe(const TreeInputs *inputs, const Entry *entry)
{
    GString *text = g_string_new(NULL);
    g_autoptr(GPtrArray) files = sources_of(inputs, entry);
    for (guint i = 0; i < files->len; i++) {
        g_autoptr(GMappedFile) file = g_mapped_file_new(files->pdata[i], FALSE, NULL);
        g_autoptr(GBytes) content = file ? g_mapped_file_get_bytes(file) : g_bytes_new(NULL, 0);
        g_autofree char *digest = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, content);
        g_string_append_printf(text, "%s %s\n", digest,
                               location_below(files->pdata[i], inputs->root));
    }
    return g_string_free(text, FALSE);
}

static bool differ(const TreeInputs *source, const TreeInputs *target, const Entry *entry)
{
    g_autofree char *wanted = describe(source, entry);
    g_autofree char *found = describe(target, entry);
    return !g_str_equal(wanted, found);
}

GPtrArray *overlay_find_stale(const Overlay *overlay, const char *root)
{
    g_auto(TreeInputs) source = tree_inputs(overlay, overlay->source);
    g_auto(TreeInputs) target = tree_inputs(overlay, root);
    GPtrArray *stale = g_ptr_array_new();
    for (guint i = 0; i < overlay->manifest->entries->len; i++)
        if (differ(&source, &target, overlay->manifest->entries->pdata[i]))
            g_ptr_array_add(stale, overlay->manifest->entries->pdata[i]);
    return stale;
}

char *overlay_digest(const Overlay *overlay)
{
    g_auto(TreeInputs) source = tree_inputs(overlay, overlay->source);
    GString *digest = g_string_new(NULL);
    for (guint i = 0; i < overlay->manifest->entries->len; i++) {
        g_autofree char *text = describe(&source, overlay->manifest->entries->pdata[i]);
        g_string_append(digest, text);
    }
    return g_string_free(digest, FALSE);
}

static bool is_own_file(const char *path, const char *root)
{
    g_autofree char *folder = g_path_get_dirname(path);
    return location_leads_into(folder, root);
}

static bool copy_file(const char *from, const char *to, GError **error)
{
    GStatBuf status;
    g_autoptr(GMappedFile) content = g_mapped_file_new(from, FALSE, error);
    if (!content)
        return false;
    g_autofree char *folder = g_path_get_dirname(to);
    if (g_stat(from, &status) != 0 || g_mkdir_with_parents(folder, ACCESSPERMS) != 0)
        return error_set_errno(error, "cannot copy %s", from);

    bool is_addition = g_remove(to) != 0;
    if (!g_file_set_contents_full(to, g_mapped_file_get_contents(content),
                                  g_mapped_file_get_length(content), G_FILE_SET_CONTENTS_NONE,
                                  status.st_mode & ACCESSPERMS, error))
        return false;
    /* What the tree lacked may be a product that git does not ignore. It must look out of date, so
     * that this tree's build makes its own. */
    if (is_addition)
        g_utime(to, &(struct utimbuf){ .actime = 1, .modtime = 1 });
    return true;
}

static bool replace_inputs(const TreeInputs *source, const TreeInputs *target, const Entry *entry,
                           GError **error)
{
    g_autoptr(GPtrArray) old = sources_of(target, entry);
    for (guint i = 0; i < old->len; i++) {
        g_autofree char *original = location_move(old->pdata[i], target->root, source->root);
        if (!g_file_test(original, G_FILE_TEST_IS_REGULAR) &&
            is_own_file(old->pdata[i], target->root))
            g_remove(old->pdata[i]);
    }
    g_autoptr(GPtrArray) wanted = sources_of(source, entry);
    for (guint i = 0; i < wanted->len; i++) {
        g_autofree char *copy = location_move(wanted->pdata[i], source->root, target->root);
        if (is_own_file(copy, target->root) && !copy_file(wanted->pdata[i], copy, error))
            return false;
    }
    return true;
}

bool overlay_apply(const Overlay *overlay, const char *root, GError **error)
{
    g_auto(TreeInputs) source = tree_inputs(overlay, overlay->source);
    g_auto(TreeInputs) target = tree_inputs(overlay, root);
    for (guint i = 0; i < overlay->manifest->entries->len; i++) {
        const Entry *entry = overlay->manifest->entries->pdata[i];
        if (differ(&source, &target, entry) && !replace_inputs(&source, &target, entry, error))
            return false;
    }
    return true;
}
