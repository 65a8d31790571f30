#include "measure/passes.h"

#include <unistd.h>

#include "measure/pass_formats.h"
#include "util/error.h"
#include "util/file.h"
#include "util/limits.h"

bool passes_need_output(const Entry *entry)
{
    return entry->passes == PASSES_AUTO || entry->passes == PASSES_GRUEL ||
           entry->passes == PASSES_GCC;
}

static bool read_file(const char *path, Benchmark *into, GError **error)
{
    g_autofree char *text = file_read_text(path, LIMIT_FILE_BYTES, error);
    if (!text)
        return false;
    g_autoptr(json_t) document = json_loads(text, JSON_DECODE_INT_AS_REAL, NULL);
    return pass_formats_read_clang(document, into) || pass_formats_read_gruel(document, into) ||
           pass_formats_read_gcc(text, into) ||
           error_set(error, "%s holds no pass timings of Gruel, GCC or Clang", path);
}

/* Clang writes its trace beside the object file, which is in $TMPDIR when it goes on to link.
 * Each report is removed, so that it is neither read twice nor taken for output. */
static bool read_stray_files(const Workload *workload, Benchmark *into)
{
    const char *const folders[] = { workload->output_folder, workload->tmp, workload->scratch };
    bool found = false;
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
        g_autoptr(GDir) files = g_dir_open(folders[i], 0, NULL);
        for (const char *name; files && (name = g_dir_read_name(files));) {
            g_autofree char *path = g_build_filename(folders[i], name, NULL);
            if (g_str_has_suffix(name, ".json") && read_file(path, into, NULL)) {
                unlink(path);
                found = true;
            }
        }
    }
    return found;
}

/* The command may have joined the two streams. */
static bool read_gcc(const Capture *capture, Benchmark *into)
{
    return pass_formats_read_gcc(capture->whole[STREAM_ERR]->str, into) ||
           pass_formats_read_gcc(capture->whole[STREAM_OUT]->str, into);
}

bool passes_collect(const Workload *workload, const Capture *capture, const char *file,
                    Benchmark *into, GError **error)
{
    const char *out = capture->whole[STREAM_OUT]->str;
    switch (workload->entry->passes) {
    case PASSES_NONE:
        break;
    case PASSES_AUTO:
        if (!pass_formats_read_gruel_text(out, into) && !read_gcc(capture, into))
            read_stray_files(workload, into);
        break;
    case PASSES_GRUEL:
        return pass_formats_read_gruel_text(out, into) || read_stray_files(workload, into) ||
               error_set(error, "printed no pass timings; is --benchmark-json in the command?");
    case PASSES_GCC:
        return read_gcc(capture, into) ||
               error_set(error, "printed no pass timings; is -ftime-report in the command?");
    case PASSES_CLANG:
        return read_stray_files(workload, into) ||
               error_set(error, "wrote no trace; are -ftime-trace and -o {output} in the command?");
    case PASSES_FILE:
        return read_file(file, into, error);
    }
    return true;
}
