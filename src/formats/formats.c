#include "formats/formats.h"

#include <string.h>

#include "model/run_json.h"
#include "util/error.h"
#include "util/file.h"
#include "util/limits.h"

Run *formats_read_run(const char *path, const char *better, GError **error)
{
    (void)better;
    const char *name = file_display_name(path);
    g_autofree char *text = file_read_text(path, LIMIT_FILE_BYTES, error);
    g_autoptr(json_t) document = text ? json_parse(text, strlen(text), name, error) : NULL;
    if (!document)
        return NULL;
    Run *run = run_from_json(document, error);
    if (!run)
        error_prefix(error, "%s: ", name);
    return run;
}

History *formats_read_history(const char *path, const char *better, GError **error)
{
    (void)better;
    return history_read_file(path, error);
}
