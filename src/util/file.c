#include "util/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "util/error.h"
#include "util/text.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

enum { CHUNK_BYTES = 64 * 1024, MEBIBYTE = 1024 * 1024 };

const char *file_display_name(const char *path)
{
    return g_str_equal(path, "-") ? "standard input" : path;
}

static bool read_all(int fd, size_t limit_bytes, GString *text, GError **error)
{
    struct stat status;
    size_t expected = fstat(fd, &status) == 0 && S_ISREG(status.st_mode) ? status.st_size : 0;
    size_t room = MAX(expected + 1, CHUNK_BYTES);
    while (MAX(expected, text->len) <= limit_bytes) {
        size_t length = text->len;
        g_string_set_size(text, length + room);
        ssize_t count = read(fd, text->str + length, room);
        if (count < 0)
            return error_set_errno(error, "cannot read it");
        g_string_set_size(text, length + count);
        if (count == 0)
            return true;
        room = CHUNK_BYTES;
    }
    return error_set(error, "the file is larger than the limit of %zu MiB", limit_bytes / MEBIBYTE);
}

static bool check_encoding(const GString *text, const char *name, GError **error)
{
    const char *end = NULL;
    if (g_utf8_validate_len(text->str, text->len, &end))
        return true;
    return error_set(
        error, "%s:%u: this is not UTF-8 text (byte 0x%02X); unpack the file, or save it as UTF-8",
        name, text_line_number(text->str, end), (unsigned char)*end);
}

char *file_read_text(const char *path, size_t limit_bytes, GError **error)
{
    const char *name = file_display_name(path);
    int fd = g_str_equal(path, "-") ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0) {
        error_set_errno(error, "%s: cannot open it", name);
        return NULL;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    bool complete = read_all(fd, limit_bytes, text, error) || error_prefix(error, "%s: ", name);
    close(fd);
    if (!complete || !check_encoding(text, name, error))
        return NULL;
    if (strncmp(text->str, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        g_string_erase(text, 0, strlen(BYTE_ORDER_MARK));
    return g_string_free(g_steal_pointer(&text), FALSE);
}

static bool write_in_place(const char *path, const char *text, GError **error)
{
    bool is_stdout = g_str_equal(path, "-");
    FILE *stream = is_stdout ? stdout : fopen(path, "w");
    bool written = stream && fputs(text, stream) != EOF;
    if (stream && (is_stdout ? fflush(stream) : fclose(stream)) != 0)
        written = false;
    return written ||
           error_set_errno(error, "cannot write %s", is_stdout ? "standard output" : path);
}

bool file_write_text(const char *path, const char *text, GError **error)
{
    struct stat status;
    if (g_str_equal(path, "-") || (stat(path, &status) == 0 && !S_ISREG(status.st_mode)))
        return write_in_place(path, text, error);

    /* Replace what a symbolic link points to, not the link. */
    g_autofree char *resolved = realpath(path, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return error_set_errno(error, "cannot write %s", path);
    return g_file_set_contents_full(resolved ? resolved : path, text, -1,
                                    G_FILE_SET_CONTENTS_CONSISTENT, 0666, error) ||
           error_prefix(error, "cannot write %s: ", path);
}

void file_remove_tree(const char *path)
{
    struct stat status;
    if (lstat(path, &status) != 0)
        return;
    if (!S_ISDIR(status.st_mode)) {
        unlink(path);
        return;
    }
    if ((status.st_mode & S_IRWXU) != S_IRWXU)
        chmod(path, S_IRWXU);
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        file_remove_tree(child);
    }
    rmdir(path);
}
