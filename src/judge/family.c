#include "judge/family.h"

#include <math.h>

#include "judge/decide.h"
#include "judge/findings.h"
#include "judge/life.h"
#include "judge/plain.h"
#include "judge/prepare.h"
#include "judge/tide.h"

/* A runner that is this far from the usual speed is mentioned. */
#define NOTABLE_SPEED 0.03

static void conclude(Ruling *ruling, Series *series, Result *result, Verdict *verdict)
{
    ruling_report(ruling, series, result);
    /* The candidate's own regression is the news, and not yet something left open. */
    if (result->status != STATUS_REGRESSED && series->gap != GAP_CPU) {
        series->now.steady -= ruling->runner;
        life_advance(series, result->status);
    }
    findings_add(series, verdict->open);
}

static void describe_runner(const Hearing *hearing, Verdict *verdict)
{
    const Series *first = hearing->series[0];
    if (!g_str_equal(first->metric->name, METRIC_TIME))
        return;
    size_t with_suite = 0;
    for (size_t i = 0; i < hearing->count; i++)
        with_suite += hearing->alarms[i] == ALARM_SUITE && !hearing->foreshadowed[i];
    unsigned shard = first->benchmark->shard;
    g_autofree char *runner =
        shard ? g_strdup_printf("The runner of shard %u", shard) : g_strdup("This runner");
    double speed = expm1(hearing->contrast->speed);
    if (with_suite > 1)
        verdict_note(verdict,
                     "%zu benchmarks slowed down together, by more than a slow runner explains.",
                     with_suite);
    else if (fabs(speed) >= NOTABLE_SPEED)
        verdict_note(verdict, "%s seems %.0f%% %s than usual; the baselines allow for that.",
                     runner, 100 * fabs(speed), speed > 0 ? "slower" : "faster");
}

void family_judge(const GArray *members, double alpha, const Ledger *ledger, const Run *candidate,
                  Verdict *verdict)
{
    g_autoptr(GPtrArray) tested = g_ptr_array_new_with_free_func((GDestroyNotify)series_free);
    g_autoptr(GPtrArray) results = g_ptr_array_new();
    for (guint i = 0; i < members->len; i++) {
        const Member *member = &g_array_index(members, Member, i);
        g_autoptr(Series) series =
            prepare_for_candidate(ledger, candidate, member->benchmark, member->metric);
        Ruling ruling;
        if (plain_rule(series, &ruling)) {
            conclude(&ruling, series, member->result, verdict);
        } else {
            g_ptr_array_add(tested, g_steal_pointer(&series));
            g_ptr_array_add(results, member->result);
        }
    }
    if (tested->len == 0)
        return;
    g_autoptr(Hearing) hearing =
        hearing_new((Series *const *)tested->pdata, tested->len, ledger->run_count, alpha);
    g_autofree Ruling *rulings = decide(hearing);
    describe_runner(hearing, verdict);
    if (hearing->noise->loadings)
        tide_find(hearing->series, hearing->count, ledger->run_count);
    for (guint i = 0; i < tested->len; i++)
        conclude(&rulings[i], tested->pdata[i], results->pdata[i], verdict);
}
