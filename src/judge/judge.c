/* The way through this module, for each family of series (family.h):
 *
 *   ledger, series, reading   gather the comparable runs, as scores
 *   life, hardware, levels    apply stored verdicts, convert CPU models, find steps (prepare)
 *   plain                     decide what needs no statistics
 *   learn, noise              model the runners and calibrate the tails
 *   contrast, alarms          test the candidate, and correct for many tests (hearing)
 *   climb                     spare a commit that earlier runs were already as slow as
 *   decide, ruling            give each series its status
 *   tide, findings            list what stays open, as a step or a drift */
#include "judge/judge.h"

#include "judge/family.h"
#include "judge/reading.h"

/* The chance that a commit which changed nothing fails. */
#define ERROR_RATE 0.01

enum { TREND_RUNS = 20 };

static void add_trend(Result *result, const Ledger *ledger, const Benchmark *benchmark,
                      const Metric *metric)
{
    const Benchmark *const *row = ledger_row(ledger, benchmark->name);
    size_t first = ledger->run_count - MIN(ledger->run_count, TREND_RUNS - 1);
    for (size_t i = first; row && i <= ledger->run_count; i++) {
        const Benchmark *measured = i < ledger->run_count ? row[i] : benchmark;
        const Metric *same = measured ? benchmark_find_metric(measured, metric->name) : NULL;
        if (same && same->unit == metric->unit && measured->harness == benchmark->harness) {
            double value = reading_value(same);
            g_array_append_val(result->trend, value);
        }
    }
}

static guint hash_family(const void *key)
{
    const Member *member = key;
    return g_direct_hash(member->metric->name) ^ member->benchmark->shard;
}

static gboolean same_family(const void *key, const void *other_key)
{
    const Member *member = key, *other = other_key;
    return member->metric->name == other->metric->name &&
           member->benchmark->harness == other->benchmark->harness &&
           member->benchmark->shard == other->benchmark->shard;
}

/* Adds an empty result for each metric, and returns them as families: arrays of Member. */
static GPtrArray *gather_families(const Ledger *ledger, const Run *candidate, Verdict *verdict)
{
    GPtrArray *families = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autoptr(GHashTable) by_member = g_hash_table_new_full(hash_family, same_family, g_free, NULL);
    for (guint i = 0; i < candidate->benchmarks->len; i++) {
        const Benchmark *benchmark = candidate->benchmarks->pdata[i];
        for (size_t j = 0; j < benchmark->metric_count; j++) {
            const Metric *metric = &benchmark->metrics[j];
            Member member = { benchmark, metric, result_new(benchmark, metric) };
            add_trend(member.result, ledger, benchmark, metric);
            g_ptr_array_add(verdict->results, member.result);
            GArray *family = g_hash_table_lookup(by_member, &member);
            if (!family) {
                family = g_array_new(FALSE, FALSE, sizeof(Member));
                g_hash_table_insert(by_member, g_memdup2(&member, sizeof member), family);
                g_ptr_array_add(families, family);
            }
            g_array_append_val(family, member);
        }
    }
    return families;
}

/* A family's claim on the error rate. Time is what people watch, and is noisy; sizes seldom need
 * a test at all. */
static double weight_of(const GArray *family)
{
    const double of_time = 6, of_repeatable = 0.1;
    const Metric *metric = g_array_index(family, Member, 0).metric;
    return family->len * (g_str_equal(metric->name, METRIC_TIME) ? of_time
                          : reading_is_repeatable(metric)        ? of_repeatable
                                                                 : 1);
}

static void judge_families(const Ledger *ledger, const Run *candidate, Verdict *verdict)
{
    g_autoptr(GPtrArray) families = gather_families(ledger, candidate, verdict);
    double total = 0;
    for (guint i = 0; i < families->len; i++)
        if (!g_array_index((GArray *)families->pdata[i], Member, 0).metric->informative)
            total += weight_of(families->pdata[i]);
    for (guint i = 0; i < families->len; i++) {
        double weight = weight_of(families->pdata[i]);
        family_judge(families->pdata[i], ERROR_RATE * weight / MAX(total, weight), ledger,
                     candidate, verdict);
    }
}

/* What the last run measured and the candidate did not, unless it tried and failed. */
static void add_missing(const Run *last, const Run *candidate, Verdict *verdict)
{
    g_autoptr(GHashTable) measured = run_index(candidate);
    g_autoptr(GHashTable) harnesses = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) failed = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < candidate->benchmarks->len; i++)
        g_hash_table_add(harnesses,
                         (void *)((Benchmark *)candidate->benchmarks->pdata[i])->harness);
    for (guint i = 0; i < candidate->failures->len; i++)
        g_hash_table_add(failed, ((Failure *)candidate->failures->pdata[i])->name);

    for (guint i = 0; i < last->benchmarks->len; i++) {
        const Benchmark *benchmark = last->benchmarks->pdata[i];
        if (g_hash_table_contains(measured, benchmark->name) ||
            g_hash_table_contains(failed, benchmark->name) ||
            !g_hash_table_contains(harnesses, benchmark->harness) || benchmark->metric_count == 0)
            continue;
        const Metric *time = benchmark_find_metric(benchmark, METRIC_TIME);
        const Metric *metric = time ? time : &benchmark->metrics[0];
        Result *result = result_new(benchmark, metric);
        result->status = STATUS_MISSING;
        result->baseline = reading_value(metric);
        result->line = 0;
        g_ptr_array_add(verdict->results, result);
    }
}

/* The newest run of other code than the candidate's, or NULL. */
static const Run *find_base(const Ledger *ledger, const Run *candidate)
{
    for (size_t i = ledger->run_count; i-- > 0;)
        if (!ledger_same_code(ledger->runs[i], candidate))
            return ledger->runs[i];
    return NULL;
}

Verdict *judge_run(const History *history, const Run *candidate)
{
    g_autoptr(Ledger) ledger = ledger_new(history);
    const Run *base = find_base(ledger, candidate);
    Verdict *verdict = verdict_new();
    verdict->commit = g_strdup(candidate->commit);
    verdict->base = g_strdup(base ? base->commit : NULL);
    verdict->testbed = g_strdup(run_testbed(candidate));
    judge_families(ledger, candidate, verdict);
    const Run *last = base ? base : ledger->run_count ? ledger->runs[ledger->run_count - 1] : NULL;
    if (last && !candidate->partial && candidate->shard_count <= 1)
        add_missing(last, candidate, verdict);
    verdict_ask_directions(verdict);
    verdict_sort(verdict);
    return verdict;
}
