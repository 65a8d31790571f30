/* What the fuzz targets check, shared with the test that replays the inputs that once broke them.
 */
#pragma once

#include <math.h>
#include <stdint.h>
#include <string.h>
#include <unistd.h>

#include "formats/formats.h"
#include "gate/perf_accept.h"
#include "manifest/placeholders.h"
#include "measure/pass_formats.h"
#include "measure/words.h"
#include "model/run_json.h"
#include "model/verdict_json.h"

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

static inline Run *fuzz_small_run(void)
{
    Run *run = run_new();
    Benchmark *benchmark = benchmark_new("parse all@O2");
    g_ptr_array_add(run->benchmarks, benchmark);
    metric_add_sample(benchmark_metric(benchmark, METRIC_TIME, "ms", DIRECTION_LOWER), 1);
    return run;
}

/* A compiler's output is any bytes. What comes of it must be passes that can be stored. */
static inline void fuzz_passes(const uint8_t *data, size_t size)
{
    g_autofree char *text = g_strndup(size > 0 ? (const char *)data : "", size);
    g_autoptr(json_t) document = json_loads(text, JSON_DECODE_INT_AS_REAL, NULL);
    g_autoptr(Run) run = fuzz_small_run();
    Benchmark *benchmark = run->benchmarks->pdata[0];

    pass_formats_read_gcc(text, benchmark);
    pass_formats_read_clang(document, benchmark);
    pass_formats_read_gruel_text(text, benchmark);
    for (size_t i = 0; i < benchmark->pass_count; i++)
        g_assert_true(isfinite(benchmark->passes[i].mean_ms * benchmark->passes[i].mean_ms));
    fuzz_check_storable(run);
}

static inline char **fuzz_words(const char *command, const char *value)
{
    const Placeholders values = { value, value, value, value, value, value };
    g_autofree char *filled = placeholders_fill_command(command, &values);
    return words_split(filled);
}

/* Whatever a placeholder holds, the command has the same words around it. */
static inline void fuzz_command(const uint8_t *data, size_t size)
{
    static const char plain[] = "/Z/", awkward[] = "/a b'c\"d\\$e`f;#*{tmp}\n";
    g_autofree char *command = fuzz_text(data, size);
    if (!command || strchr(command, 'Z') || !placeholders_check(command, NULL))
        return;
    g_auto(GStrv) expected = fuzz_words(command, plain);
    g_auto(GStrv) actual = fuzz_words(command, awkward);
    for (char **word = expected; word && *word; word++) {
        GString *replaced = g_string_new(*word);
        g_string_replace(replaced, plain, awkward, 0);
        g_free(*word);
        *word = g_string_free(replaced, FALSE);
    }
    g_assert_cmpstrv(actual, expected);
}

static inline void fuzz_message(const uint8_t *data, size_t size)
{
    g_autofree char *message = fuzz_text(data, size);
    if (!message)
        return;
    g_autoptr(Run) run = fuzz_small_run();
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    perf_accept_read(run, "abcdef1", "An Author", message, notes);
    fuzz_check_storable(run);
}

static inline void fuzz_verdict(const uint8_t *data, size_t size)
{
    g_autofree char *path = NULL;
    int fd = g_file_open_tmp(NULL, &path, NULL);
    g_assert_cmpint(write(fd, data, size), ==, size);
    close(fd);
    g_autoptr(GError) error = NULL;
    g_autoptr(Run) run = NULL;
    g_autoptr(Verdict) verdict = verdict_load(path, &run, &error);
    unlink(path);
    g_assert_true(!verdict != !error);
    if (verdict)
        json_decref(verdict_to_json(verdict));
    if (run)
        fuzz_check_storable(run);
}
