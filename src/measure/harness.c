#include "measure/harness.h"

#include "formats/formats.h"
#include "util/error.h"

enum { MEBIBYTE = 1024 * 1024 };

bool harness_needs_output(const Entry *entry)
{
    return g_strcmp0(entry->results, RESULTS_ON_STDOUT) == 0;
}

static Run *read_output(const Entry *entry, const Capture *capture, GError **error)
{
    if (capture->overflowed[STREAM_OUT]) {
        error_set(error, "printed more than the limit of %d MiB", CAPTURE_LIMIT_BYTES / MEBIBYTE);
        return NULL;
    }
    const GString *output = capture->whole[STREAM_OUT];
    g_autofree char *text = g_utf8_make_valid(output->str, (gssize)output->len);
    return formats_parse_run(text, "its output", entry->better, error);
}

Run *harness_read(const Entry *entry, const Capture *capture, const char *file, GError **error)
{
    g_autoptr(Run) run =
        file ? formats_read_run(file, entry->better, error) : read_output(entry, capture, error);
    if (!run)
        return NULL;
    if (run->failures->len > 0) {
        const Failure *first = run->failures->pdata[0];
        error_set(error, "its harness reports that '%s' failed: %s", first->name, first->cause);
        return NULL;
    }

    for (size_t i = 0; i < run->benchmarks->len; i++) {
        Benchmark *benchmark = run->benchmarks->pdata[i];
        g_autofree char *name = g_strconcat(entry->prefix ? entry->prefix : "", benchmark->name,
                                            entry->opt_level ? "@" : NULL, entry->opt_level, NULL);
        benchmark->name = g_intern_string(name);
    }
    return g_steal_pointer(&run);
}
