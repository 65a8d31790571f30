/* What is open after a history's newest run, with no candidate to judge. */
#include "judge/findings.h"
#include "judge/judge.h"
#include "judge/levels.h"
#include "judge/prepare.h"

typedef void (*SeriesVisitor)(const Series *series, void *data);

/* A benchmark is still in the corpus if the last whole run has it, or a partial run since. */
static bool find_newest(const Ledger *ledger, const char *name, size_t *index)
{
    const Benchmark *const *row = ledger_row(ledger, name);
    for (*index = ledger->run_count; (*index)-- > 0;) {
        const Run *run = ledger->runs[*index];
        if (row[*index])
            return true;
        if (!run->partial && run->failures->len == 0)
            break;
    }
    return false;
}

static void visit_living_series(const History *history, SeriesVisitor visit, void *data)
{
    g_autoptr(Ledger) ledger = ledger_new(history);
    for (guint i = 0; i < ledger->names->len; i++) {
        size_t index;
        if (!find_newest(ledger, ledger->names->pdata[i], &index))
            continue;
        const Benchmark *benchmark = ledger_row(ledger, ledger->names->pdata[i])[index];
        for (size_t j = 0; j < benchmark->metric_count; j++) {
            g_autoptr(Series) series =
                prepare_up_to(ledger, index, benchmark, &benchmark->metrics[j]);
            visit(series, data);
        }
    }
}

static void add_finding(const Series *series, void *findings)
{
    findings_add(series, findings);
}

GPtrArray *judge_open_findings(const History *history)
{
    GPtrArray *findings = g_ptr_array_new_with_free_func((GDestroyNotify)finding_free);
    visit_living_series(history, add_finding, findings);
    return findings;
}

/* The baseline's runs, and each run that began a slower level. */
static void add_runs_in_use(const Series *series, void *runs)
{
    if (series->open == series->count || !series->benchmark->gated || series->metric->informative)
        return;
    for (size_t i = levels_before(series, series->open).begin; i < series->count; i++)
        if (i <= series->open || series->points[i].status == STATUS_REGRESSED)
            g_hash_table_add(runs, (void *)series->points[i].run);
}

GHashTable *judge_runs_in_use(const History *history)
{
    GHashTable *runs = g_hash_table_new(NULL, NULL);
    visit_living_series(history, add_runs_in_use, runs);
    return runs;
}
