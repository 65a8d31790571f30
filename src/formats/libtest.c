/* Rust's built-in harness, and Criterion's --output-format bencher:
 *
 *     test parse::small ... bench:       3,296.50 ns/iter (+/- 521.00) = 44 MB/s
 */
#include <string.h>

#include "formats/readers.h"

#define SEPARATOR " ..."
#define RESULT_MARK "bench:"

/* libtest takes 50 samples, and prints their median and the distance between their 5th and 95th
 * percentiles, which is 3.29 deviations of a normal distribution. */
enum { SAMPLES = 50 };
#define DEVIATIONS_IN_SPREAD 3.29

/* Returns false if `text`, which follows RESULT_MARK, is not a result. */
static bool read_result(Collector *collector, const char *name, const char *text)
{
    double median = 0, spread = 0, rate = 0;
    g_autoptr(GString) unit = g_string_new(NULL);
    text = lines_after_word(lines_after_number(text, &median), unit);
    text = lines_after(lines_after_number(lines_after(text, "(+/-"), &spread), ")");
    if (!text)
        return false;

    Quantity quantity = quantity_of_unit(unit->str);
    if (g_str_has_suffix(unit->str, "/iter"))
        quantity.better = BETTER_LOWER;
    Benchmark *benchmark = collector_benchmark(
        collector, collector_number(collector, name, collector->harness), collector->harness);
    collector_add_summary(collector, benchmark, quantity, median, spread / DEVIATIONS_IN_SPREAD,
                          SAMPLES);
    if (lines_after_word(lines_after_number(lines_after(text, "="), &rate), unit))
        collector_add(collector, benchmark, quantity_informative(METRIC_THROUGHPUT, unit->str),
                      rate);
    return true;
}

/* Returns whether `text` is the outcome of the test `name`, rather than something it printed. */
static bool read_outcome(Collector *collector, const char *name, const char *text)
{
    const char *result = lines_after(g_strrstr(text, RESULT_MARK), RESULT_MARK);
    if (result && read_result(collector, name, result))
        return true;
    if (result && strstr(result, "+/-"))
        collector_refuse(collector, "cannot read '%s'; expected as in '1,234.5 ns/iter (+/- 6)'",
                         result);
    if (lines_after(text, "FAILED")) {
        collector_fail(collector, name, "libtest reported it as FAILED");
        return true;
    }
    return g_str_equal(text, "ok") || lines_after(text, "ignored");
}

static void read_lines(Collector *collector, Lines *lines)
{
    /* What a benchmark prints comes between its name and its outcome. */
    g_autofree char *awaited = NULL;
    bool in_libtest = false;
    for (const char *line; !collector->error && (line = lines_next(lines));) {
        cargo_note_target(collector, line);
        const char *name = lines_after(line, "test ");
        const char *separator = name ? strstr(name, SEPARATOR) : NULL;
        if (separator) {
            g_free(awaited);
            awaited = g_strchomp(g_strndup(name, separator - name));
            line = lines_after(separator, SEPARATOR);
            in_libtest |= strstr(line, RESULT_MARK) != NULL;
        } else if (lines_after(line, "running ") && strstr(line, " test")) {
            if (awaited && in_libtest)
                collector_fail(collector, awaited, CAUSE_CUT_SHORT);
            in_libtest = true;
        }
        if (awaited && (lines_after(name, "result:") || read_outcome(collector, awaited, line)))
            g_clear_pointer(&awaited, g_free);
    }
    if (awaited && in_libtest)
        collector_fail(collector, awaited, CAUSE_CUT_SHORT);
}

const TextFormat format_libtest = { "libtest", read_lines, { SEPARATOR } };
