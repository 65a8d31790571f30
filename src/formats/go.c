/* `go test -bench`, in the format of https://go.dev/design/14313-benchmark-format. The text is read
 * twice: names and units can depend on lines further down. */
#include <string.h>

#include "formats/go_line.h"
#include "formats/go_names.h"
#include "formats/readers.h"
#include "util/limits.h"

#define FAIL_MARK "--- FAIL: "

typedef struct {
    Collector *collector;
    GoNames *names;
    GHashTable *directions; /* from a unit to its Better, by "Unit" lines */
    GArray *figures;        /* of GoFigure, on the current line */
    char *awaited;          /* the name that the next figures belong to */
    char *package, *note;
    bool in_header;
    char *crash;            /* a line that told of a panic, with no sign of life after it */
    size_t failures_before; /* this package */
} Reader;

static void replace(char **field, const char *text)
{
    g_free(*field);
    /* One byte more than a name may have is enough to be refused. */
    *field = text ? g_strndup(text, strnlen(text, LIMIT_NAME_BYTES + 1)) : NULL;
}

/* Follows and notes the names from line to line. Returns whether `figures` now holds the result of
 * `awaited`. */
static bool find_result(Reader *reader, const Lines *lines, const char *line)
{
    const char *rest = line;
    g_autofree char *name = go_line_name(line, lines_ended_in_tab(lines), &rest);
    if (!name && !reader->awaited)
        return false;
    bool tabbed = *rest ? rest[strspn(rest, " ")] == '\t' : lines_ended_in_tab(lines);
    bool complete =
        (name || strchr(line, '\t')) && go_line_figures(rest, !name || tabbed, reader->figures);
    if (name && (complete || tabbed)) {
        replace(&reader->awaited, name);
        if (go_names_add(reader->names, reader->awaited) > LIMIT_BENCHMARKS)
            collector_refuse(reader->collector, "more benchmarks than the limit of %d",
                             LIMIT_BENCHMARKS);
    }
    if (!complete && rest != line && g_ascii_isdigit(*lines_after(rest, "")) &&
        strstr(rest, " ns/op"))
        collector_refuse(reader->collector,
                         "cannot read '%s'; expected as in 'BenchmarkX 100 1234.5 ns/op'", line);
    return complete;
}

/* `text` follows "Unit ": "hits/op better=higher assume=exact". */
static void read_unit(Reader *reader, const char *text)
{
    g_autoptr(GString) unit = g_string_new(NULL);
    g_autoptr(GString) word = g_string_new(NULL);
    const char *properties = lines_after_word(text, unit);
    if (properties && g_hash_table_size(reader->directions) < LIMIT_BENCHMARKS &&
        lines_after_word(lines_after(strstr(properties, "better="), "better="), word))
        g_hash_table_insert(reader->directions, g_strdup(unit->str),
                            GINT_TO_POINTER(quantity_parse_better(word->str)));
}

static void survey_line(Reader *reader, const Lines *lines, const char *line)
{
    if (find_result(reader, lines, line))
        replace(&reader->awaited, NULL);
    else if (lines_after(line, "Unit "))
        read_unit(reader, lines_after(line, "Unit "));
}

static Quantity quantity_of_figure(const Reader *reader, const GoFigure *figure)
{
    g_autofree char *unit = g_strndup(figure->unit, figure->unit_length);
    if (g_str_equal(unit, "ns/op") || g_str_equal(unit, "sec/op"))
        return quantity_of_unit(unit);
    if (g_str_equal(unit, "MB/s"))
        return quantity_informative(METRIC_THROUGHPUT, unit);
    Quantity quantity = quantity_named(unit, unit);
    Better stated = GPOINTER_TO_INT(g_hash_table_lookup(reader->directions, unit));
    if (stated != BETTER_UNKNOWN)
        quantity.better = stated;
    return quantity;
}

static void add_result(Reader *reader)
{
    g_autofree char *name = go_names_resolve(reader->names, reader->awaited);
    g_autofree char *qualifier = reader->package && reader->note
                                     ? g_strconcat(reader->package, ", ", reader->note, NULL)
                                     : g_strdup(reader->package ? reader->package : reader->note);
    Benchmark *benchmark = collector_benchmark(reader->collector, name, qualifier);
    for (guint i = 0; i < reader->figures->len; i++) {
        const GoFigure *figure = &g_array_index(reader->figures, GoFigure, i);
        Quantity quantity = quantity_of_figure(reader, figure);
        /* With no time beside it, a throughput restates nothing. */
        quantity.informative &= i > 0;
        collector_add(reader->collector, benchmark, quantity, figure->value);
    }
}

static void fail(Reader *reader, const char *printed, const char *cause)
{
    g_autofree char *word = g_strndup(printed, strcspn(printed, " \t"));
    g_autofree char *name = go_names_resolve(reader->names, word);
    collector_fail(reader->collector, *name ? name : "go test", cause);
}

static void settle(Reader *reader)
{
    replace(&reader->awaited, NULL);
    replace(&reader->crash, NULL);
}

/* Records a benchmark or a test program that never came to an end. */
static void fail_unfinished(Reader *reader, const char *package)
{
    if (reader->awaited || reader->crash)
        fail(reader, reader->awaited ? reader->awaited : package,
             reader->crash ? reader->crash : CAUSE_CUT_SHORT);
    settle(reader);
}

/* `text` follows "FAIL": nothing, "PACKAGE 0.1s" or "PACKAGE [build failed]". */
static void read_failed_package(Reader *reader, const char *text)
{
    fail_unfinished(reader, text);
    size_t failures = collector_failure_count(reader->collector);
    const char *stage = strchr(text, '[');
    if (stage || failures == (*text ? reader->failures_before : 0))
        fail(reader, text, stage ? stage : "go test reported FAIL");
    if (*text)
        reader->failures_before = collector_failure_count(reader->collector);
}

static void read_outcome(Reader *reader, const char *line)
{
    /* An outcome can share its line with the name. */
    const char *tab = reader->awaited ? strchr(line, '\t') : NULL;
    const char *own = tab && g_str_has_prefix(line, reader->awaited) ? lines_after(tab, "") : line;
    const char *failed = lines_after(own, FAIL_MARK);
    if (failed)
        fail(reader, failed, "go test reported FAIL");
    if (failed || lines_after(own, "--- SKIP: ") || g_str_equal(line, "PASS"))
        settle(reader);
    else if (g_str_equal(line, "FAIL") || lines_after(line, "FAIL\t") ||
             lines_after(line, "FAIL  "))
        read_failed_package(reader, lines_after(line, "FAIL"));
    else if (!reader->crash && (lines_after(own, "panic: ") || lines_after(own, "fatal error: ")))
        replace(&reader->crash, own);
}

/* Returns whether the line is one of the "key: value" lines that say what follows. */
static bool read_setting(Reader *reader, const char *line)
{
    const char *os = lines_after(line, "goos:"), *arch = lines_after(line, "goarch:");
    const char *package = lines_after(line, "pkg:"), *note = lines_after(line, "note:");
    const char *cpu = reader->in_header ? lines_after(line, "cpu:") : NULL;
    if (os)
        fail_unfinished(reader, "");
    /* Between a name and its result, all is the benchmark's own output. */
    if (reader->awaited)
        return false;
    if (package)
        replace(&reader->package, package);
    if (note)
        replace(&reader->note, note);
    collector_host(reader->collector, os, arch, cpu);
    reader->in_header = os || arch || package || note || cpu;
    return reader->in_header;
}

static void read_line(Reader *reader, const Lines *lines, const char *line)
{
    if (find_result(reader, lines, line)) {
        add_result(reader);
        settle(reader);
    } else if (!read_setting(reader, line)) {
        read_outcome(reader, line);
    }
}

static void read_lines(Collector *collector, Lines *lines)
{
    g_autoptr(GoNames) names = go_names_new();
    g_autoptr(GHashTable) directions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GArray) figures = g_array_new(FALSE, FALSE, sizeof(GoFigure));
    Reader reader = {
        .collector = collector, .names = names, .directions = directions, .figures = figures
    };
    for (const char *line; !collector->error && (line = lines_next(lines));)
        survey_line(&reader, lines, line);
    settle(&reader);
    if (!collector->error)
        lines_rewind(lines);
    for (const char *line; !collector->error && (line = lines_next(lines));)
        read_line(&reader, lines, line);
    fail_unfinished(&reader, "");
    g_free(reader.package);
    g_free(reader.note);
}

const TextFormat format_go = { "go",
                               read_lines,
                               { "Benchmark", "FAIL", "panic: ", "fatal error: " } };
