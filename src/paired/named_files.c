#include "paired/named_files.h"

#include <fcntl.h>
#include <glib.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

static void read_a_byte(const char *path)
{
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return;
    char byte = 0;
    G_GNUC_UNUSED ssize_t length = read(file, &byte, 1);
    close(file);
}

char *named_files_visit(const char *command, const char *root)
{
    GString *state = g_string_new(NULL);
    g_auto(GStrv) words = g_strsplit_set(command, COMMAND_WORD_BREAKS, 0);
    for (char **word = words; *word; word++) {
        g_autofree char *path = g_canonicalize_filename(*word, root);
        struct stat status;
        if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
            continue;
        read_a_byte(path);
        g_string_append_printf(state, "%s %lld %lld.%ld\n", *word, (long long)status.st_size,
                               (long long)status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
    }
    return g_string_free(state, FALSE);
}
