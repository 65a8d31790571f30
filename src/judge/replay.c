#include "judge/replay.h"

#include <math.h>

#include "judge/judge.h"
#include "judge/ledger.h"
#include "stats/robust.h"

enum { SENSITIVITY_RUNS = 20 };

const char *const sequel_names[] = { "lasted", "unknown", "vanished", "same-code", NULL };

typedef struct {
    Sensitivity sensitivity;
    double recent[SENSITIVITY_RUNS];
    size_t count;
} Tally;

static guint hash_tally(const void *key)
{
    const Sensitivity *sensitivity = key;
    return g_direct_hash(sensitivity->name) ^ g_direct_hash(sensitivity->metric);
}

static gboolean same_tally(const void *key, const void *other_key)
{
    const Sensitivity *sensitivity = key, *other = other_key;
    return sensitivity->name == other->name && sensitivity->metric == other->metric;
}

static Tally *tally_of(GHashTable *tallies, const char *name, const char *metric)
{
    Tally fresh = { .sensitivity = { .name = name, .metric = metric } };
    Tally *tally = g_hash_table_lookup(tallies, &fresh);
    if (!tally)
        g_hash_table_add(tallies, tally = g_memdup2(&fresh, sizeof fresh));
    return tally;
}

/* Returns whether anything in the verdict was tested. */
static bool count_results(GHashTable *tallies, const Verdict *verdict)
{
    bool tested = false;
    for (guint i = 0; i < verdict->results->len; i++) {
        const Result *result = verdict->results->pdata[i];
        if (!result->gated || isnan(result->detectable))
            continue;
        Tally *tally = tally_of(tallies, result->name, result->metric);
        tally->recent[tally->count++ % SENSITIVITY_RUNS] = result->detectable;
        tally->sensitivity.alarms += result->status == STATUS_REGRESSED;
        tested = true;
    }
    return tested;
}

static void list_sensitivities(Replay *replay, GHashTable *tallies, const Run *newest)
{
    for (guint i = 0; i < newest->benchmarks->len; i++) {
        const Benchmark *benchmark = newest->benchmarks->pdata[i];
        for (size_t j = 0; benchmark->gated && j < benchmark->metric_count; j++) {
            if (benchmark->metrics[j].informative)
                continue;
            Tally *tally = tally_of(tallies, benchmark->name, benchmark->metrics[j].name);
            tally->sensitivity.detectable =
                robust_median(tally->recent, MIN(tally->count, SENSITIVITY_RUNS));
            g_array_append_val(replay->sensitivities, tally->sensitivity);
        }
    }
}

static void add_alarm(Replay *replay, const Ledger *ledger, size_t index, const Verdict *verdict)
{
    const Result *worst = verdict->results->pdata[0];
    ReplayAlarm alarm = {
        .run = ledger->runs[index],
        .index = index,
        .name = worst->name,
        .metric = worst->metric,
        .change = worst->change,
        .regressions = verdict_count(verdict, STATUS_REGRESSED),
        .sequel = ledger->is_rerun[index] ? SEQUEL_SAME_CODE : SEQUEL_UNKNOWN,
    };
    if (alarm.regressions > 0)
        g_array_append_val(replay->alarms, alarm);
}

/* An acceptance also means that the slowdown was real. */
static Sequel sequel_of(const ReplayAlarm *alarm, const Ledger *ledger)
{
    const Benchmark *const *row = ledger_row(ledger, alarm->name);
    const Benchmark *next = alarm->index + 1 < ledger->run_count ? row[alarm->index + 1] : NULL;
    const Metric *metric = next ? benchmark_find_metric(next, alarm->metric) : NULL;
    if (ledger_is_pardoned(ledger, alarm->name, alarm->index, alarm->index + 1))
        return SEQUEL_LASTED;
    if (!metric || metric->status == STATUS_INCONCLUSIVE || metric->status == STATUS_NEW)
        return SEQUEL_UNKNOWN;
    return metric->status <= STATUS_INHERITED ? SEQUEL_LASTED : SEQUEL_VANISHED;
}

static void follow_alarms(Replay *replay, const Ledger *ledger)
{
    for (guint i = 0; i < replay->alarms->len; i++) {
        ReplayAlarm *alarm = &g_array_index(replay->alarms, ReplayAlarm, i);
        if (alarm->sequel == SEQUEL_UNKNOWN)
            alarm->sequel = sequel_of(alarm, ledger);
        replay->false_alarms += alarm->sequel >= SEQUEL_VANISHED;
    }
}

/* What the perf branch held when run `index` was judged. */
static History *history_before(const History *history, const Ledger *ledger, size_t index)
{
    History *past = history_view_new(history, run_testbed(ledger->runs[index]));
    size_t first = index - MIN(index, HISTORY_KEPT_RUNS);
    for (size_t i = first; i < index; i++)
        g_ptr_array_add(past->runs, history->runs->pdata[i]);
    g_ptr_array_set_size(past->acceptances, 0);
    for (guint i = 0; i < ledger->pardons->len; i++) {
        const Pardon *pardon = &g_array_index(ledger->pardons, Pardon, i);
        if (pardon->run >= first && pardon->run < index)
            g_ptr_array_add(past->acceptances, (void *)pardon->acceptance);
    }
    return past;
}

Replay *replay_history(History *history)
{
    g_autoptr(Ledger) ledger = ledger_new(history);
    g_autoptr(GHashTable) tallies = g_hash_table_new_full(hash_tally, same_tally, g_free, NULL);
    Replay *replay = g_new(Replay, 1);
    *replay = (Replay){
        .testbed = run_testbed(ledger->runs[0]),
        .runs = ledger->run_count,
        .alarms = g_array_new(FALSE, FALSE, sizeof(ReplayAlarm)),
        .sensitivities = g_array_new(FALSE, FALSE, sizeof(Sensitivity)),
    };
    for (size_t i = 0; i < ledger->run_count; i++) {
        g_autoptr(History) past = history_before(history, ledger, i);
        Run anonymous = *ledger->runs[i];
        anonymous.commit = NULL;
        g_autoptr(Verdict) verdict = judge_run(past, &anonymous);
        verdict_mark_run(verdict, history->runs->pdata[i]);
        if (count_results(tallies, verdict)) {
            replay->judged++;
            add_alarm(replay, ledger, i, verdict);
        }
    }
    follow_alarms(replay, ledger);
    list_sensitivities(replay, tallies, ledger->runs[ledger->run_count - 1]);
    return replay;
}

void replay_free(Replay *replay)
{
    if (!replay)
        return;
    g_array_unref(replay->alarms);
    g_array_unref(replay->sensitivities);
    g_free(replay);
}
