#include "model/run.h"

#include <math.h>
#include <string.h>

Run *run_new(void)
{
    Run *run = g_new0(Run, 1);
    run->benchmarks = g_ptr_array_new_with_free_func((GDestroyNotify)benchmark_free);
    run->failures = g_ptr_array_new_with_free_func((GDestroyNotify)failure_free);
    run->acceptances = g_ptr_array_new_with_free_func((GDestroyNotify)acceptance_free);
    return run;
}

void run_free(Run *run)
{
    if (!run)
        return;
    g_free(run->timestamp);
    g_free(run->commit);
    g_free(run->subject);
    g_ptr_array_unref(run->benchmarks);
    g_ptr_array_unref(run->failures);
    g_ptr_array_unref(run->acceptances);
    g_free(run);
}

const char *run_testbed(const Run *run)
{
    if (run->testbed)
        return run->testbed;
    if (!run->os || !run->arch)
        return g_intern_static_string(DEFAULT_TESTBED);
    g_autofree char *name = g_strconcat(run->os, "-", run->arch, NULL);
    return g_intern_string(name);
}

GHashTable *run_index(const Run *run)
{
    GHashTable *index = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < run->benchmarks->len; i++) {
        Benchmark *benchmark = run->benchmarks->pdata[i];
        g_hash_table_insert(index, (void *)benchmark->name, benchmark);
    }
    return index;
}

bool run_same_commit(const char *commit, const char *other)
{
    enum { SHORTEST_ABBREVIATION = 7 };
    if (!commit || !other)
        return false;
    size_t shared = MIN(strlen(commit), strlen(other));
    return shared < SHORTEST_ABBREVIATION ? g_str_equal(commit, other)
                                          : strncmp(commit, other, shared) == 0;
}

bool run_failed(const Run *run)
{
    for (guint i = 0; i < run->benchmarks->len; i++) {
        const Benchmark *benchmark = run->benchmarks->pdata[i];
        for (size_t j = 0; benchmark->gated && j < benchmark->metric_count; j++) {
            const Metric *metric = &benchmark->metrics[j];
            if (metric->status == STATUS_REGRESSED && !metric->informative)
                return true;
        }
    }
    return false;
}

void run_set_statuses(Run *run, Status status)
{
    for (guint i = 0; i < run->benchmarks->len; i++) {
        Benchmark *benchmark = run->benchmarks->pdata[i];
        for (size_t j = 0; j < benchmark->metric_count; j++) {
            Metric *metric = &benchmark->metrics[j];
            metric->status = status;
            metric->evidence = EVIDENCE_HISTORY;
            metric->paired_change = NAN;
        }
    }
}

Failure *failure_new(const char *name, const char *cause)
{
    Failure *failure = g_new0(Failure, 1);
    failure->name = g_strdup(name);
    failure->cause = g_strdup(cause);
    return failure;
}

Failure *failure_copy(const Failure *failure)
{
    Failure *copy = failure_new(failure->name, failure->cause);
    copy->command = g_strdup(failure->command);
    copy->output = g_strdup(failure->output);
    copy->line = failure->line;
    return copy;
}

void failure_free(Failure *failure)
{
    if (!failure)
        return;
    g_free(failure->name);
    g_free(failure->cause);
    g_free(failure->command);
    g_free(failure->output);
    g_free(failure);
}

void acceptance_free(Acceptance *acceptance)
{
    if (!acceptance)
        return;
    g_free(acceptance->benchmark);
    g_free(acceptance->testbed);
    g_free(acceptance->commit);
    g_free(acceptance->reason);
    g_free(acceptance->author);
    g_free(acceptance->timestamp);
    g_free(acceptance);
}

bool acceptance_covers(const Acceptance *acceptance, const char *benchmark)
{
    const char *pattern = acceptance->benchmark;
    if (!pattern || g_pattern_match_simple(pattern, benchmark))
        return true;
    return g_str_has_prefix(benchmark, pattern) && benchmark[strlen(pattern)] == '@';
}
