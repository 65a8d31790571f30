#include "paired/scoresheet.h"

#include <math.h>

#include "stats/sequential.h"

static const Result *labels(const Row *row)
{
    return row->series[METHOD_WALL]->result;
}

static guint row_hash(const void *row)
{
    return g_direct_hash(labels(row)->name) * 31 + g_direct_hash(labels(row)->metric);
}

/* Values in another unit, or from another harness, are never paired. */
static gboolean row_equal(const void *left, const void *right)
{
    const Row *row = left, *other = right;
    return labels(row)->name == labels(other)->name &&
           labels(row)->metric == labels(other)->metric &&
           labels(row)->unit == labels(other)->unit && row->harness == other->harness;
}

static void row_free(void *data)
{
    Row *row = data;
    for (Method method = 0; method < METHOD_COUNT; method++)
        paired_series_free(row->series[method]);
    g_free(row);
}

void scoresheet_init(Scoresheet *sheet)
{
    sheet->rows = g_ptr_array_new_with_free_func(row_free);
    sheet->index = g_hash_table_new(row_hash, row_equal);
}

void scoresheet_clear(Scoresheet *sheet)
{
    g_hash_table_unref(sheet->index);
    g_ptr_array_unref(sheet->rows);
}

static Row *find_or_add_row(Scoresheet *sheet, const Benchmark *benchmark, const Metric *metric)
{
    Result wanted = { .name = benchmark->name, .metric = metric->name, .unit = metric->unit };
    Row key = { benchmark->harness, { &(PairedSeries){ .result = &wanted } }, { NAN, NAN } };
    Row *row = g_hash_table_lookup(sheet->index, &key);
    if (row)
        return row;
    row = g_memdup2(&key, sizeof key);
    for (Method method = 0; method < METHOD_COUNT; method++)
        row->series[method] = paired_series_new(benchmark, metric);
    g_ptr_array_add(sheet->rows, row);
    g_hash_table_add(sheet->index, row);
    return row;
}

/* A harness may repeat a benchmark within one execution. Those repeats share their luck, so they
 * make one value. */
static double value_of(const Metric *metric)
{
    return metric->samples ? sequential_centre(metric->samples, metric->count) : metric->mean;
}

static void enter_side(Scoresheet *sheet, const GPtrArray *benchmarks, Side side)
{
    for (guint i = 0; benchmarks && i < benchmarks->len; i++) {
        const Benchmark *benchmark = benchmarks->pdata[i];
        for (size_t j = 0; j < benchmark->metric_count; j++) {
            const Metric *metric = &benchmark->metrics[j];
            if (isfinite(metric->mean))
                find_or_add_row(sheet, benchmark, metric)->unpaired[side] = value_of(metric);
        }
    }
}

void scoresheet_enter(Scoresheet *sheet, Method method, GPtrArray *const benchmarks[SIDE_COUNT])
{
    enter_side(sheet, benchmarks[SIDE_CANDIDATE], SIDE_CANDIDATE);
    enter_side(sheet, benchmarks[SIDE_BASELINE], SIDE_BASELINE);
    for (guint i = 0; i < sheet->rows->len; i++) {
        Row *row = sheet->rows->pdata[i];
        double *values = row->unpaired;
        if (!isnan(values[SIDE_BASELINE]) && !isnan(values[SIDE_CANDIDATE]))
            paired_series_add(row->series[method], values[SIDE_BASELINE], values[SIDE_CANDIDATE]);
        if (row_is_paired(row))
            values[SIDE_BASELINE] = values[SIDE_CANDIDATE] = NAN;
    }
}

bool row_is_paired(const Row *row)
{
    return row->series[METHOD_WALL]->values[SIDE_BASELINE]->len > 0;
}

static Method best_solo_method(const Row *row, const Methods *methods)
{
    const Result *wall = labels(row);
    if (methods_allow(methods, METHOD_NET, wall->metric))
        return METHOD_NET;
    /* A busy machine can hide lost parallelism, but cannot invent it. */
    bool may_be_hidden =
        wall->status != STATUS_REGRESSED && methods_allow(methods, METHOD_CALM, wall->metric);
    return may_be_hidden ? METHOD_CALM : METHOD_WALL;
}

/* Duets are more precise, but solo rounds assume less: where their answer differs, it stands. */
Method row_best_method(const Row *row, const Methods *methods)
{
    const char *metric = labels(row)->metric;
    Method method = best_solo_method(row, methods);
    const PairedSeries *solo = row->series[method], *duet = row->series[METHOD_DUET];
    bool duets_say_more = solo->settled
                              ? duet->settled && duet->result->status == solo->result->status
                              : duet->judged >= USAGE_FEWEST_ROUNDS;
    return duets_say_more && methods_allow(methods, METHOD_DUET, metric) ? METHOD_DUET : method;
}

Result *row_take_result(Row *row, Method method)
{
    bool is_paired = row_is_paired(row);
    double wall_baseline = labels(row)->baseline, wall_candidate = labels(row)->candidate;
    Result *result = g_steal_pointer(&row->series[method]->result);
    if (row->series[method]->judged == 0) {
        result->baseline = wall_baseline;
        result->candidate = wall_candidate;
    }
    if (!is_paired) {
        result->baseline = row->unpaired[SIDE_BASELINE];
        result->candidate = row->unpaired[SIDE_CANDIDATE];
        result->status = isnan(result->candidate) ? STATUS_MISSING : STATUS_NEW;
    }
    return result;
}
