#include "util/platform_cache.h"

#ifdef __linux__

#include <fcntl.h>
#include <ftw.h>
#include <glib.h>
#include <stdbool.h>
#include <unistd.h>

enum { SMALLEST_BYTES = 32 * 1024, OPEN_FOLDERS = 16 };

static int drop_file(const char *path, const struct stat *status, int kind,
                     G_GNUC_UNUSED struct FTW *place)
{
    bool is_large = kind == FTW_F && S_ISREG(status->st_mode) && status->st_size >= SMALLEST_BYTES;
    int file = is_large ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (file < 0)
        return 0;
    /* Only clean pages can be dropped. */
    sync_file_range(file, 0, 0,
                    SYNC_FILE_RANGE_WAIT_BEFORE | SYNC_FILE_RANGE_WRITE |
                        SYNC_FILE_RANGE_WAIT_AFTER);
    posix_fadvise(file, 0, 0, POSIX_FADV_DONTNEED);
    close(file);
    return 0;
}

void platform_cache_drop_tree(const char *folder)
{
    nftw(folder, drop_file, OPEN_FOLDERS, FTW_PHYS);
}

#else

void platform_cache_drop_tree(const char *folder)
{
    (void)folder;
}

#endif
