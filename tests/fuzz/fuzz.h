/* What the fuzz targets check, shared with the test that replays the inputs that once broke them.
 */
#pragma once

#include <stdint.h>

#include "formats/formats.h"
#include "model/run_json.h"

/* Returns the input as file_read_text() would hand it on, or NULL where that would refuse it. */
static inline char *fuzz_text(const uint8_t *data, size_t size)
{
    const char *text = size > 0 ? (const char *)data : "";
    return g_utf8_validate_len(text, size, NULL) ? g_strndup(text, size) : NULL;
}

/* A run that was accepted must be one that can be stored and opened again. */
static inline void fuzz_check_storable(const Run *run)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) stored = run_to_json(run);
    g_autoptr(Run) reopened = run_from_json(stored, &error);
    g_assert_no_error(error);
    g_assert_cmpuint(reopened->benchmarks->len, ==, run->benchmarks->len);
}

static inline void fuzz_results(const uint8_t *data, size_t size)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *text = fuzz_text(data, size);
    if (!text)
        return;
    g_autoptr(Run) run = formats_parse_run(text, "input", size % 2 ? "higher" : NULL, &error);
    g_assert_true(!run != !error);
    if (run)
        fuzz_check_storable(run);
}

static inline void fuzz_history(const uint8_t *data, size_t size)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *text = fuzz_text(data, size);
    if (!text)
        return;
    g_autoptr(History) history = formats_parse_history(text, "input", NULL, &error);
    g_assert_true(!history != !error);
    for (guint i = 0; history && i < history->runs->len; i++)
        fuzz_check_storable(history->runs->pdata[i]);
}
