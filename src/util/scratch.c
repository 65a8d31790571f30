#include "util/scratch.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "util/error.h"
#include "util/file.h"
#include "util/interrupt.h"

#define PREFIX "benchgate-scratch-"

/* A folder is in use while its owner holds this lock, which the kernel drops when the owner dies.
 * Returns the locked descriptor, or -1 if the folder is taken, gone or somebody else's. */
static int lock_folder(const char *path)
{
    int fd = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    struct stat status;
    if (fd >= 0 && (flock(fd, LOCK_EX | LOCK_NB) != 0 || lstat(path, &status) != 0 ||
                    status.st_uid != geteuid())) {
        close(fd);
        return -1;
    }
    return fd;
}

static void remove_abandoned(const char *parent)
{
    g_autoptr(GDir) folder = g_dir_open(parent, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        if (!g_str_has_prefix(name, PREFIX))
            continue;
        g_autofree char *path = g_build_filename(parent, name, NULL);
        int lock = lock_folder(path);
        if (lock >= 0) {
            file_remove_tree(path);
            close(lock);
        }
    }
}

Scratch *scratch_new(GError **error)
{
    enum { ATTEMPTS = 10 };
    interrupt_defer();
    g_autofree char *parent = g_canonicalize_filename(g_get_tmp_dir(), NULL);
    remove_abandoned(parent);

    /* Another benchgate may sweep the new folder away before it is locked. */
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        g_autofree char *path = g_build_filename(parent, PREFIX "XXXXXX", NULL);
        if (!g_mkdtemp(path))
            break;
        int lock = lock_folder(path);
        if (lock >= 0) {
            Scratch *scratch = g_new(Scratch, 1);
            *scratch = (Scratch){ .path = g_steal_pointer(&path), .lock = lock };
            return scratch;
        }
    }
    error_set_errno(error, "cannot make a scratch folder in %s", parent);
    return NULL;
}

void scratch_free(Scratch *scratch)
{
    if (!scratch)
        return;
    file_remove_tree(scratch->path);
    close(scratch->lock);
    g_free(scratch->path);
    g_free(scratch);
}
