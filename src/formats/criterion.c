/* Criterion.rs. A long name gets a line to itself:
 *
 *     parse/small             time:   [1.7480 µs 1.9488 µs 2.1506 µs]
 *                             thrpt:  [454.08 MiB/s 501.10 MiB/s 558.67 MiB/s]
 */
#include <math.h>
#include <string.h>

#include "formats/readers.h"
#include "util/limits.h"

#define TIME_MARK "time:"
#define COLLECTING ": Collecting "

/* The bounds are a 95% confidence interval, by default. */
#define STANDARD_ERRORS_IN_INTERVAL 3.92
enum { DEFAULT_SAMPLES = 100 };
enum { LOW, ESTIMATE, HIGH, FIGURES };

typedef struct {
    GString *previous; /* the last line that could be a name */
    GString *started;  /* the last benchmark that was announced */
    GString *finished; /* the last that had a result */
    Benchmark *latest; /* that one, until a line other than its throughput */
    double samples;
} Reader;

typedef struct {
    Quantity quantity;
    double estimate, standard_error;
} Interval;

/* Reads "[LOW UNIT ESTIMATE UNIT HIGH UNIT]", which must end the line. */
static bool parse_interval(const char *text, Interval *interval)
{
    g_autoptr(GString) unit = g_string_new(NULL);
    double figures[FIGURES] = { 0 };
    text = lines_after(text, "[");
    for (int i = 0; i < FIGURES; i++) {
        text = lines_after_word(lines_after_number(text, &figures[i]), unit);
        if (!text || g_str_equal(unit->str, "%"))
            return false;
        interval->quantity = quantity_of_unit(unit->str);
        figures[i] *= interval->quantity.scale;
    }
    interval->quantity.scale = 1;
    interval->estimate = figures[ESTIMATE];
    interval->standard_error = (figures[HIGH] - figures[LOW]) / STANDARD_ERRORS_IN_INTERVAL;
    return g_str_equal(text, "]");
}

static void add_interval(Collector *collector, const Reader *reader, const Interval *interval)
{
    collector_add_summary(collector, reader->latest, interval->quantity, interval->estimate,
                          interval->standard_error * sqrt(reader->samples), reader->samples);
}

/* Returns false if the line has no time. Those that compare with an earlier run are in percent. */
static bool read_time(Collector *collector, Reader *reader, const char *line)
{
    const char *mark = g_str_has_suffix(line, "]") ? g_strrstr(line, TIME_MARK) : NULL;
    const char *figures = lines_after(mark, TIME_MARK);
    const char *inside = lines_after(figures, "[");
    /* A benchmark's own log may well say "time: [1s 2s 3s]". */
    if (!inside || inside[strspn(inside, "0123456789.,")] != ' ' || strchr(inside, '%'))
        return false;
    Interval interval;
    if (!parse_interval(figures, &interval)) {
        if (g_str_has_suffix(line, "s]"))
            collector_refuse(collector, "cannot read '%s'; expected as in '[1.1 ms 1.2 ms 1.3 ms]'",
                             figures);
        return false;
    }
    g_autofree char *name =
        mark > line ? g_strchomp(g_strndup(line, mark - line)) : g_strdup(reader->previous->str);
    g_string_assign(reader->finished, name);
    reader->latest = collector_benchmark(
        collector, collector_number(collector, name, collector->harness), collector->harness);
    /* A custom measurement, such as cycles, is a cost too. */
    interval.quantity.better = BETTER_LOWER;
    add_interval(collector, reader, &interval);
    return true;
}

static void read_throughput(Collector *collector, const Reader *reader, const char *figures)
{
    Interval interval;
    if (!parse_interval(figures, &interval) || !quantity_is_rate(interval.quantity))
        return;
    interval.quantity.metric = METRIC_THROUGHPUT;
    interval.quantity.informative = true;
    add_interval(collector, reader, &interval);
}

/* `text` follows "Benchmarking ". */
static void read_progress(Reader *reader, const char *text)
{
    const char *stage = g_strrstr(text, COLLECTING);
    if (stage)
        lines_after_number(lines_after(stage, COLLECTING), &reader->samples);
    else
        stage = g_strrstr(text, ": Warming up for ");
    if (stage)
        g_string_append_len(g_string_truncate(reader->started, 0), text, stage - text);
}

static void read_lines(Collector *collector, Lines *lines)
{
    g_autoptr(GString) previous = g_string_new(NULL);
    g_autoptr(GString) started = g_string_new(NULL);
    g_autoptr(GString) finished = g_string_new(NULL);
    Reader reader = { previous, started, finished, NULL, DEFAULT_SAMPLES };
    for (const char *line, *rest; !collector->error && (line = lines_next(lines));) {
        cargo_note_target(collector, line);
        if (read_time(collector, &reader, line))
            continue;
        if ((rest = lines_after(line, "thrpt:"))) {
            read_throughput(collector, &reader, rest);
            continue;
        }
        reader.latest = NULL;
        if ((rest = lines_after(line, "Benchmarking ")))
            read_progress(&reader, rest);
        /* One byte more than a name may have is enough to be refused. */
        g_string_append_len(g_string_truncate(previous, 0), line,
                            (gssize)strnlen(line, LIMIT_NAME_BYTES + 1));
    }
    if (started->len > 0 && !g_str_has_suffix(finished->str, g_strstrip(started->str)))
        collector_fail(collector, started->str, CAUSE_CUT_SHORT);
}

const TextFormat format_criterion = { "criterion", read_lines, { TIME_MARK, "Benchmarking " } };
