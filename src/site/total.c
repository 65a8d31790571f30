#include "site/total.h"

#include <math.h>

#include "site/stack.h"
#include "util/text.h"
#include "util/units.h"

static double time_ms(const Benchmark *benchmark)
{
    const Metric *time = benchmark ? benchmark_find_metric(benchmark, METRIC_TIME) : NULL;
    return time && g_str_equal(time->unit, UNIT_MS) ? time->mean : NAN;
}

/* The first run from `start` on that timed `entry`, or `run_count`. */
static size_t first_timed(const Entry *entry, size_t start, size_t run_count)
{
    while (start < run_count && isnan(time_ms(entry->runs[start])))
        start++;
    return start;
}

/* The first of the runs that between them hold today's suite: those of the newest commit, back to
 * one that nothing was filtered out of and in which nothing failed. */
static size_t start_of_current_suite(const Board *board)
{
    size_t start = board->run_count > 0 ? board->run_count - 1 : 0;
    for (; start > 0; start--) {
        const Run *run = board_run(board, start);
        bool whole = !run->partial && run->failures->len == 0 && run->benchmarks->len > 0;
        if (whole && !run_same_commit(run->commit, board_run(board, start - 1)->commit))
            break;
    }
    return start;
}

/* Adds a row to `rows` with the entry's own measurement in each run, or else its nearest. */
static void add_entry(Total *total, GPtrArray *rows, const Entry *entry, size_t run_count)
{
    const Benchmark *held = entry->runs[first_timed(entry, 0, run_count)];
    for (size_t run = 0; run < run_count; run++) {
        TotalPoint *point = &total->points[run];
        if (isnan(time_ms(entry->runs[run]))) {
            point->filled_in++;
        } else {
            point->restarts |= board_restart_cause(held, entry->runs[run]) != NULL;
            held = entry->runs[run];
        }
        point->ms += time_ms(held);
        g_ptr_array_add(rows, (void *)held);
    }
    total->counted++;
}

/* A run that has none of the benchmarks says nothing about them. */
static void blank_unmeasured_runs(Total *total, GPtrArray *rows, size_t run_count)
{
    for (size_t run = 0; run < run_count; run++) {
        if (total->points[run].filled_in < total->counted)
            continue;
        total->points[run] = (TotalPoint){ .ms = NAN };
        for (size_t row = 0; row < total->counted; row++)
            rows->pdata[row * run_count + run] = NULL;
    }
}

static char *describe(const Total *total, size_t run_count, size_t retired)
{
    bool filled_in = false;
    for (size_t run = 0; run < run_count; run++)
        filled_in |= total->points[run].filled_in > 0;
    GString *text = g_string_new(NULL);
    g_string_printf(text, "Sum of %zu benchmark%s", total->counted, text_plural(total->counted));
    if (retired > 0)
        g_string_append_printf(text, " (%zu retired, left out)", retired);
    if (filled_in)
        g_string_append(text, "; gaps take the nearest run");
    return g_string_free(text, FALSE);
}

static char *describe_passes(const GPtrArray *rows, size_t run_count)
{
    size_t reporting = 0;
    for (size_t start = 0; start < rows->len; start += run_count) {
        bool any = false;
        for (size_t run = 0; run < run_count && !any; run++) {
            const Benchmark *benchmark = rows->pdata[start + run];
            any = benchmark && benchmark->pass_count > 0;
        }
        reporting += any;
    }
    return g_strdup_printf("Sum of %zu benchmark%s with pass timings", reporting,
                           text_plural(reporting));
}

Total *total_new(const Board *board)
{
    size_t run_count = board->run_count, current = start_of_current_suite(board), retired = 0;
    Total *total = g_new0(Total, 1);
    total->points = g_new0(TotalPoint, run_count);
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    for (guint i = 0; i < board->entries->len; i++) {
        const Entry *entry = board->entries->pdata[i];
        if (first_timed(entry, current, run_count) < run_count)
            add_entry(total, rows, entry, run_count);
        else if (first_timed(entry, 0, run_count) < run_count)
            retired++;
    }
    blank_unmeasured_runs(total, rows, run_count);
    total->layers = stack_layers((const Benchmark **)rows->pdata, total->counted, run_count);
    total->caption = describe(total, run_count, retired);
    total->pass_caption = describe_passes(rows, run_count);
    return total;
}

void total_free(Total *total)
{
    if (!total)
        return;
    g_free(total->points);
    g_ptr_array_unref(total->layers);
    g_free(total->caption);
    g_free(total->pass_caption);
    g_free(total);
}
