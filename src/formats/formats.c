#include "formats/formats.h"

#include <string.h>

#include "formats/bounds.h"
#include "formats/data_js.h"
#include "formats/readers.h"
#include "model/run_json.h"
#include "util/error.h"
#include "util/file.h"
#include "util/limits.h"
#include "util/text.h"

/* The first that recognises a document reads it. */
static const JsonFormat *const json_formats[] = {
    &format_pytest, &format_google_benchmark, &format_hyperfine,
    &format_jmh,    &format_custom,           &format_bmf,
};

/* All of these read a text, since one log can hold the output of several. */
static const TextFormat *const text_formats[] = {
    &format_go,
    &format_libtest,
    &format_criterion,
    &format_cargo,
};

#define NO_RESULTS "it holds no benchmark results"
#define KNOWN_FORMATS                                                                              \
    "benchgate reads its own JSON, that of hyperfine, Google Benchmark, pytest-benchmark, JMH, "   \
    "Bencher and github-action-benchmark, and the text of `go test -bench` and `cargo bench`"

static bool has_mark(const char *text, const TextFormat *format)
{
    for (size_t i = 0; i < TEXT_FORMAT_MARKS && format->marks[i]; i++)
        if (strstr(text, format->marks[i]))
            return true;
    return false;
}

static void read_text(Collector *collector, char *text, const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(text_formats) && !collector->error; i++) {
        if (!has_mark(text, text_formats[i]))
            continue;
        Lines lines = { .text = text };
        collector->harness = text_formats[i]->harness;
        text_formats[i]->read(collector, &lines);
        if (collector->error)
            error_prefix(&collector->error, "%s:%u: ", name, lines.number);
        lines_rewind(&lines);
    }
}

/* Returns an index into the table, or its length. */
static size_t recognise(const json_t *document)
{
    size_t index = 0;
    while (index < G_N_ELEMENTS(json_formats) && !json_formats[index]->recognises(document))
        index++;
    return index;
}

/* Two harnesses have a "benchmarks" too. */
static bool is_own_run(const json_t *document)
{
    return json_object_get(document, "benchmarks") &&
           recognise(document) == G_N_ELEMENTS(json_formats);
}

static void read_document(Collector *collector, const json_t *document)
{
    size_t index = recognise(document);
    if (index < G_N_ELEMENTS(json_formats)) {
        collector->harness = json_formats[index]->harness;
        collector_enter_section(collector, "document");
        json_formats[index]->read(collector, document);
    } else if (json_object_get(document, "runs")) {
        collector_refuse(collector, "this is a history, not one run's results; give it to "
                                    "--history or `history import`");
    } else if (json_object_get(document, "Action")) {
        collector_refuse(collector, "run `go test -bench` without -json");
    } else if (json_object_size(document) + json_array_size(document) > 0) {
        collector_refuse(collector, "this JSON is not in a known format; " KNOWN_FORMATS);
    }
}

static Run *finish(Collector *collector, GError **error)
{
    if (collector_is_empty(collector))
        collector_refuse(collector, NO_RESULTS);
    collector_require_directions(collector);
    Run *run = collector_finish(collector);
    if (!run)
        g_propagate_error(error, g_steal_pointer(&collector->error));
    return run;
}

static Run *read_own_run(const json_t *document, GError **error)
{
    g_autoptr(Run) run = run_from_json(document, error);
    /* With more shards than benchmarks, some are rightly empty. */
    if (!run || run->benchmarks->len || run->failures->len || run->shard_count)
        return g_steal_pointer(&run);
    error_set(error, NO_RESULTS);
    return NULL;
}

static Run *read_documents(Collector *collector, const json_t *documents, GError **error)
{
    const json_t *first = json_array_get(documents, 0);
    if (is_own_run(first)) {
        if (json_array_size(documents) == 1)
            return read_own_run(first, error);
        collector_refuse(collector, "more JSON follows the run; give each run its own file");
    }
    for (size_t i = 0; i < json_array_size(documents) && !collector->error; i++)
        read_document(collector, json_array_get(documents, i));
    return finish(collector, error);
}

/* Returns the documents in a text that held nothing for the text readers. */
static json_t *parse_json(const char *text, const char *name, GError **error)
{
    char first = text[strspn(text, " \t\r\n")];
    if (first == '{' || first == '[')
        return documents_parse(text, name, error);
    const char *late = strstr(text, "\n{");
    late = late ? late : strstr(text, "\n[");
    if (first == '\0')
        error_set(error, "%s: it is empty, so " NO_RESULTS, name);
    else if (data_js_recognises(text))
        error_set(error, "%s: this is a history; give it to --history or `history import`", name);
    else if (late && strchr("\r\n\"{", late[2]))
        error_set(error, "%s:%u: other text comes before the JSON; write that to a file of its own",
                  name, text_line_number(text, late + 1));
    else
        error_set(error, "%s: " NO_RESULTS "; " KNOWN_FORMATS, name);
    return NULL;
}

Run *formats_parse_run(char *text, const char *name, const char *better, GError **error)
{
    if (lines_exceed(text, LIMIT_FILE_LINES)) {
        error_set(error, "%s: more lines than the limit of %d", name, LIMIT_FILE_LINES);
        return NULL;
    }
    lines_strip_escapes(text);

    /* Text comes first because a log may well start with a line of JSON, whereas no line of a JSON
     * document looks like a harness's text. */
    g_autoptr(Collector) collector = collector_new(quantity_parse_better(better));
    read_text(collector, text, name);
    if (collector->error) {
        g_propagate_error(error, g_steal_pointer(&collector->error));
        return NULL;
    }
    g_autoptr(json_t) documents = NULL;
    if (collector_is_empty(collector) && !(documents = parse_json(text, name, error)))
        return NULL;
    Run *run = read_documents(collector, documents, error);
    if (!run)
        error_prefix(error, "%s: ", name);
    return run;
}

History *formats_parse_history(char *text, const char *name, const char *better, GError **error)
{
    lines_strip_escapes(text);
    if (data_js_recognises(text))
        return data_js_read(text, name, quantity_parse_better(better), error);
    return history_from_json_text(text, name, error);
}

Run *formats_read_run(const char *path, const char *better, GError **error)
{
    g_autofree char *text = file_read_text(path, LIMIT_FILE_BYTES, error);
    return text ? formats_parse_run(text, file_display_name(path), better, error) : NULL;
}

History *formats_read_history(const char *path, const char *better, GError **error)
{
    g_autofree char *text = file_read_text(path, LIMIT_FILE_BYTES, error);
    return text ? formats_parse_history(text, file_display_name(path), better, error) : NULL;
}
