#include "judge/ledger.h"

#include <string.h>

bool ledger_same_code(const Run *run, const Run *other)
{
    return !run->dirty && !other->dirty && run_same_commit(run->commit, other->commit);
}

const Acceptance *ledger_author_accepts(const Run *run, const char *benchmark)
{
    for (guint i = 0; i < run->acceptances->len; i++)
        if (acceptance_covers(run->acceptances->pdata[i], benchmark))
            return run->acceptances->pdata[i];
    return NULL;
}

static void index_run(Ledger *ledger, size_t index)
{
    const GPtrArray *benchmarks = ledger->runs[index]->benchmarks;
    for (guint i = 0; i < benchmarks->len; i++) {
        const Benchmark *benchmark = benchmarks->pdata[i];
        const Benchmark **row = g_hash_table_lookup(ledger->rows, benchmark->name);
        if (!row) {
            row = g_new0(const Benchmark *, ledger->run_count);
            g_hash_table_insert(ledger->rows, (void *)benchmark->name, row);
            g_ptr_array_add(ledger->names, (void *)benchmark->name);
        }
        row[index] = benchmark;
    }
}

/* The accepted commit may have no run here: the newest run was of another testbed, or this is a
 * branch that left trunk before it. Then the acceptance holds for what was measured before it. */
static void place_acceptance(Ledger *ledger, const Acceptance *acceptance)
{
    Pardon pardon = { .acceptance = acceptance, .run = ledger->run_count };
    for (size_t i = 0; i < ledger->run_count; i++) {
        const char *measured = ledger->runs[i]->timestamp;
        if (measured && acceptance->timestamp && strcmp(measured, acceptance->timestamp) < 0)
            pardon.run = i;
    }
    for (size_t i = 0; i < ledger->run_count; i++)
        if (run_same_commit(ledger->runs[i]->commit, acceptance->commit))
            pardon.run = i;
    if (pardon.run < ledger->run_count)
        g_array_append_val(ledger->pardons, pardon);
}

Ledger *ledger_new(const History *history)
{
    Ledger *ledger = g_new(Ledger, 1);
    *ledger = (Ledger){
        .runs = (const Run *const *)history->runs->pdata,
        .run_count = history->runs->len,
        .names = g_ptr_array_new(),
        .rows = g_hash_table_new_full(NULL, NULL, NULL, g_free),
        .pardons = g_array_new(FALSE, FALSE, sizeof(Pardon)),
        .is_rerun = g_new(bool, history->runs->len),
    };
    for (size_t i = 0; i < ledger->run_count; i++) {
        index_run(ledger, i);
        ledger->is_rerun[i] = i > 0 && ledger_same_code(ledger->runs[i - 1], ledger->runs[i]);
    }
    for (guint i = 0; i < history->acceptances->len; i++)
        place_acceptance(ledger, history->acceptances->pdata[i]);
    return ledger;
}

void ledger_free(Ledger *ledger)
{
    if (!ledger)
        return;
    g_ptr_array_unref(ledger->names);
    g_hash_table_unref(ledger->rows);
    g_array_unref(ledger->pardons);
    g_free(ledger->is_rerun);
    g_free(ledger);
}

const Benchmark *const *ledger_row(const Ledger *ledger, const char *name)
{
    return g_hash_table_lookup(ledger->rows, name);
}

bool ledger_is_pardoned(const Ledger *ledger, const char *benchmark, size_t begin, size_t end)
{
    for (guint i = 0; i < ledger->pardons->len; i++) {
        const Pardon *pardon = &g_array_index(ledger->pardons, Pardon, i);
        if (pardon->run >= begin && pardon->run < end &&
            acceptance_covers(pardon->acceptance, benchmark))
            return true;
    }
    return false;
}
