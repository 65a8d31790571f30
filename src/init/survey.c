#include "init/survey.h"

#include "util/file.h"

enum { LARGEST_FILE_BYTES = 4 * 1024 * 1024 };

static bool is_own_folder(const char *path, const char *name)
{
    static const char *const foreign[] = { "node_modules", "site-packages", "target", "vendor",
                                           NULL };
    return name[0] != '.' && !g_strv_contains(foreign, name) &&
           !g_file_test(path, G_FILE_TEST_IS_SYMLINK) && g_file_test(path, G_FILE_TEST_IS_DIR);
}

static bool file_matches(const char *path, const char *pattern)
{
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return false;
    if (!pattern)
        return true;
    g_autofree char *text = file_read_text(path, LARGEST_FILE_BYTES, NULL);
    return text && g_regex_match_simple(pattern, text, G_REGEX_MULTILINE, 0);
}

bool survey_finds(const char *folder, unsigned depth, const char *glob, const char *pattern)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_pattern_match_simple(glob, name) && file_matches(path, pattern))
            return true;
        if (depth > 0 && is_own_folder(path, name) && survey_finds(path, depth - 1, glob, pattern))
            return true;
    }
    return false;
}
