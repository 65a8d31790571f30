#include "git/objects.h"

#include <string.h>

#include "git/process.h"

#define UNUSED_REF "refs/benchgate/unused"

static void file_free(GitFile *file)
{
    g_free(file->path);
    g_free(file->id);
    g_free(file);
}

GPtrArray *git_files_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)file_free);
}

void git_files_add(GPtrArray *files, const char *path, const char *id)
{
    GitFile *file = g_new(GitFile, 1);
    *file = (GitFile){ .path = g_strdup(path), .id = g_strdup(id) };
    g_ptr_array_add(files, file);
}

GPtrArray *git_list_entries(const Git *git, const char *commit, const char *mode, GError **error)
{
    enum { MODE, TYPE, ID, PATH, FIELD_COUNT };
    g_auto(GStrv) entries = git_records(
        git, &(GitCall){ .arguments = ARGUMENTS("ls-tree", "-r", "-z", commit) }, 0, error);
    if (!entries)
        return NULL;
    GPtrArray *files = git_files_new();
    for (char **entry = entries; *entry; entry++) {
        if (!g_str_has_prefix(*entry, mode))
            continue;
        g_auto(GStrv) fields = g_strsplit_set(*entry, " \t", FIELD_COUNT);
        git_files_add(files, fields[PATH], fields[ID]);
    }
    return files;
}

GPtrArray *git_list_written(const Git *git, const char *commit, const char *const *excluded,
                            GError **error)
{
    enum { OLD_MODE, MODE, OLD_ID, ID, STATUS, FIELD_COUNT };
    g_autoptr(GString) range = g_string_new(commit);
    for (; excluded && *excluded; excluded++)
        g_string_append_printf(range, "\n^%s", *excluded);
    const GitCall list = { .arguments = ARGUMENTS("rev-list", "--topo-order", "--stdin"),
                           .input = g_string_append_c(range, '\n')->str };
    g_autofree char *commits = git_text(git, &list, error);
    if (!commits || !*commits)
        return commits ? git_files_new() : NULL;

    g_autofree char *lines = g_strconcat(commits, "\n", NULL);
    const GitCall compare = { .arguments = ARGUMENTS("diff-tree", "--stdin", "--root", "-r", "-z",
                                                     "--no-commit-id", "--diff-filter=AM"),
                              .input = lines };
    g_auto(GStrv) records = git_records(git, &compare, 0, error);
    if (!records)
        return NULL;
    GPtrArray *files = git_files_new();
    for (char **record = records; record[0] && record[1]; record += 2) {
        g_auto(GStrv) fields = g_strsplit(record[0], " ", FIELD_COUNT);
        if (g_str_has_prefix(fields[MODE], GIT_MODE_FILE))
            git_files_add(files, record[1], fields[ID]);
    }
    return files;
}

typedef struct {
    GitObjectFunc visit;
    void *data;
    size_t limit_bytes;
    size_t index;
    size_t bytes_to_skip; /* of an object past the limit */
} BatchReader;

/* Takes one answer of `cat-file --batch`, "ID TYPE SIZE\nCONTENT\n" or "NAME missing\n", and
 * returns its length: 0 while it is incomplete. */
static size_t take_answer(BatchReader *reader, const char *start, size_t available)
{
    const char *newline = memchr(start, '\n', available);
    if (!newline)
        return 0;
    size_t header_length = newline + 1 - start;
    g_autofree char *id = g_strndup(start, strcspn(start, " "));
    GitObject object = { 0 };
    if (g_ascii_isdigit(newline[-1])) {
        object.id = id;
        object.length = g_ascii_strtoull(g_strrstr_len(start, newline - start, " "), NULL, 10);
        if (object.length <= reader->limit_bytes) {
            if (available <= header_length + object.length)
                return 0;
            object.text = newline + 1;
        }
        reader->bytes_to_skip = object.length + 1;
    }
    reader->visit(reader->index++, &object, reader->data);
    return header_length;
}

static bool take_answers(GString *output, void *data, G_GNUC_UNUSED GError **error)
{
    BatchReader *reader = data;
    size_t used = 0;
    for (size_t taken = 1; taken > 0; used += taken) {
        taken = MIN(reader->bytes_to_skip, output->len - used);
        reader->bytes_to_skip -= taken;
        if (taken == 0)
            taken = take_answer(reader, output->str + used, output->len - used);
    }
    if (used > 0)
        g_string_erase(output, 0, (gssize)used);
    return true;
}

bool git_read_objects(const Git *git, const GPtrArray *names, size_t limit_bytes,
                      GitObjectFunc visit, void *data, GError **error)
{
    if (names->len == 0)
        return true;
    g_autoptr(GString) input = g_string_new(NULL);
    for (guint i = 0; i < names->len; i++) {
        /* One line must get one answer, and no name has a question mark. */
        g_autofree char *name = g_strdelimit(g_strdup(names->pdata[i]), "\n", '?');
        g_string_append_printf(input, "%s\n", name);
    }
    const GitCall call = {
        .arguments = ARGUMENTS("cat-file", "--batch", "--buffer"),
        .input = input->str,
        .consume = take_answers,
        .data = &(BatchReader){ .visit = visit, .data = data, .limit_bytes = limit_bytes },
    };
    return git_run(git, &call, error);
}

static char **fast_import(const Git *git, const GString *stream, GError **error)
{
    const GitCall call = { .arguments = ARGUMENTS("-c", "core.ignoreCase=false", "fast-import",
                                                  "--quiet", "--depth=0"),
                           .input = stream->str };
    return git_records(git, &call, '\n', error);
}

static void append_data(GString *stream, const char *text)
{
    g_string_append_printf(stream, "data %zu\n", strlen(text));
    g_string_append_c(g_string_append(stream, text), '\n');
}

char **git_write_blobs(const Git *git, const GPtrArray *texts, GError **error)
{
    g_autoptr(GString) stream = g_string_new(NULL);
    for (guint i = 0; i < texts->len; i++) {
        g_string_append(stream, "blob\nmark :1\n");
        append_data(stream, texts->pdata[i]);
        g_string_append(stream, "get-mark :1\n");
    }
    return fast_import(git, stream, error);
}

char *git_write_commit(const Git *git, const char *parent, const GPtrArray *changes,
                       const char *message, GError **error)
{
    g_autoptr(GString) stream = g_string_new("commit " UNUSED_REF "\nmark :1\n");
    g_string_append_printf(stream, "committer " GIT_OWN_IDENTITY " %" G_GINT64_FORMAT " +0000\n",
                           g_get_real_time() / G_USEC_PER_SEC);
    append_data(stream, message);
    if (parent)
        g_string_append_printf(stream, "from %s\n", parent);
    for (guint i = 0; i < changes->len; i++) {
        const GitFile *file = changes->pdata[i];
        g_autofree char *path = g_strescape(file->path, NULL);
        if (file->id)
            g_string_append_printf(stream, "M 100644 %s \"%s\"\n", file->id, path);
        else
            g_string_append_printf(stream, "D \"%s\"\n", path);
    }
    /* A commit has to be made on a ref. Once reset, that ref is never written. */
    g_string_append(stream, "\nget-mark :1\nreset " UNUSED_REF "\n");
    g_auto(GStrv) ids = fast_import(git, stream, error);
    return ids ? g_strdup(ids[0]) : NULL;
}
