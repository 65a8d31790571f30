#include "measure/fresh_file.h"

#include <unistd.h>

#include "util/error.h"

bool fresh_file_expect(FreshFile *file, char *path, GError **error)
{
    file->path = path;
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return error_set(error, "%s is not a regular file", path);
    /* The mapping keeps the content alive after its name is gone. */
    file->previous = g_mapped_file_new(path, false, error);
    return file->previous &&
           (unlink(path) == 0 || error_set_errno(error, "cannot remove the old %s", path));
}

bool fresh_file_check(const FreshFile *file, GError **error)
{
    return !file->path || g_file_test(file->path, G_FILE_TEST_IS_REGULAR) ||
           error_set(error, "did not write %s; a relative name starts where the command does",
                     file->path);
}

void fresh_file_clear(FreshFile *file)
{
    if (file->previous && !g_file_test(file->path, G_FILE_TEST_EXISTS))
        g_file_set_contents(file->path, g_mapped_file_get_contents(file->previous),
                            (gssize)g_mapped_file_get_length(file->previous), NULL);
    g_clear_pointer(&file->previous, g_mapped_file_unref);
    g_clear_pointer(&file->path, g_free);
}
