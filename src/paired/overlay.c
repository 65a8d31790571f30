#include "paired/overlay.h"

#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>
#include <utime.h>

#include "measure/inputs.h"
#include "paired/location.h"
#include "util/error.h"

static const char *fingerprint_in(const Overlay *overlay, const Entry *entry, const char *root)
{
    g_autofree char *folder = g_canonicalize_filename(overlay->folder, root);
    return inputs_fingerprint(entry, folder, NULL);
}

static GPtrArray *files_in(const Overlay *overlay, const Entry *entry, const char *root)
{
    g_autofree char *folder = g_canonicalize_filename(overlay->folder, root);
    return inputs_files(entry, folder);
}

GPtrArray *overlay_find_stale(const Overlay *overlay, const char *root)
{
    GPtrArray *stale = g_ptr_array_new();
    for (guint i = 0; i < overlay->manifest->entries->len; i++) {
        const Entry *entry = overlay->manifest->entries->pdata[i];
        if (fingerprint_in(overlay, entry, overlay->source) != fingerprint_in(overlay, entry, root))
            g_ptr_array_add(stale, (void *)entry);
    }
    return stale;
}

char *overlay_digest(const Overlay *overlay)
{
    GString *digest = g_string_new(NULL);
    for (guint i = 0; i < overlay->manifest->entries->len; i++) {
        const Entry *entry = overlay->manifest->entries->pdata[i];
        const char *fingerprint = fingerprint_in(overlay, entry, overlay->source);
        g_string_append_printf(digest, "%s\n", fingerprint ? fingerprint : "");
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
    /* What the tree lacked may be a product of the other's build. It must look out of date, so
     * that this tree's build makes its own. */
    if (is_addition)
        g_utime(to, &(struct utimbuf){ .actime = 1, .modtime = 1 });
    return true;
}

static bool replace_inputs(const Overlay *overlay, const Entry *entry, const char *root,
                           GError **error)
{
    g_autoptr(GPtrArray) old = files_in(overlay, entry, root);
    for (guint i = 0; i < old->len; i++) {
        g_autofree char *original = location_move(old->pdata[i], root, overlay->source);
        if (original && !g_file_test(original, G_FILE_TEST_IS_REGULAR) &&
            is_own_file(old->pdata[i], root))
            g_remove(old->pdata[i]);
    }
    g_autoptr(GPtrArray) wanted = files_in(overlay, entry, overlay->source);
    for (guint i = 0; i < wanted->len; i++) {
        g_autofree char *copy = location_move(wanted->pdata[i], overlay->source, root);
        if (copy && is_own_file(copy, root) && !copy_file(wanted->pdata[i], copy, error))
            return false;
    }
    return true;
}

bool overlay_apply(const Overlay *overlay, const char *root, GError **error)
{
    g_autoptr(GPtrArray) stale = overlay_find_stale(overlay, root);
    for (guint i = 0; i < stale->len; i++)
        if (!replace_inputs(overlay, stale->pdata[i], root, error))
            return false;
    return true;
}
