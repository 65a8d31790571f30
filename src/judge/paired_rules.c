#include "judge/paired_rules.h"

#include <math.h>

#include "judge/judge.h"
#include "judge/paired.h"
#include "util/units.h"

PairedRules *paired_rules_new(Verdict *verdict, const History *history, const Run *candidate,
                              const char *base)
{
    PairedRules *rules = g_new0(PairedRules, 1);
    rules->verdict = verdict;
    /* An earlier run of the candidate's own commit says nothing of the base. */
    g_autoptr(History) before = history_view_new(history, run_testbed(candidate));
    for (guint i = 0; i < history->runs->len; i++) {
        Run *run = history->runs->pdata[i];
        rules->base_has_run |= run_same_commit(run->commit, base);
        if (candidate->dirty || !run_same_commit(run->commit, candidate->commit))
            g_ptr_array_add(before->runs, run);
    }
    rules->open = judge_open_findings(before);
    rules->current = run_index(candidate);
    if (before->runs->len > 0)
        rules->previous = run_index(before->runs->pdata[before->runs->len - 1]);

    rules->acceptances = g_ptr_array_new();
    for (guint i = 0; !candidate->dirty && i < before->acceptances->len; i++) {
        Acceptance *acceptance = before->acceptances->pdata[i];
        if (run_same_commit(acceptance->commit, candidate->commit))
            g_ptr_array_add(rules->acceptances, acceptance);
    }
    return rules;
}

void paired_rules_free(PairedRules *rules)
{
    if (!rules)
        return;
    g_ptr_array_unref(rules->open);
    g_ptr_array_unref(rules->acceptances);
    g_clear_pointer(&rules->previous, g_hash_table_unref);
    g_hash_table_unref(rules->current);
    g_free(rules);
}

static Result *find_result(const Verdict *verdict, const Result *wanted)
{
    for (guint i = 0; i < verdict->results->len; i++) {
        Result *result = verdict->results->pdata[i];
        if (result->name == wanted->name && result->metric == wanted->metric)
            return result;
    }
    return NULL;
}

/* A failed commit's regression comes before a step or a drift. */
static Finding *find_open(const GPtrArray *findings, const Result *result)
{
    Finding *found = NULL;
    for (guint i = 0; i < findings->len; i++) {
        Finding *finding = findings->pdata[i];
        if (finding->name == result->name && finding->metric == result->metric &&
            (!found || finding->kind == FINDING_REGRESSION))
            found = finding;
    }
    return found;
}

static bool workload_changed(const PairedRules *rules, const Result *result)
{
    const Benchmark *before =
        rules->previous ? g_hash_table_lookup(rules->previous, result->name) : NULL;
    const Benchmark *now = g_hash_table_lookup(rules->current, result->name);
    return before && now && before->fingerprint && before->fingerprint != now->fingerprint;
}

/* The trend stays, as only history has one. */
static void adopt(Result *result, const Result *paired)
{
    Result adopted = *paired;
    adopted.note = result->note;
    adopted.passes = g_array_set_size(result->passes, 0);
    adopted.trend = result->trend;
    g_array_append_vals(adopted.passes, paired->passes->data, paired->passes->len);
    *result = adopted;
    result_note(result, "%s", paired->note ? paired->note : "");
}

static char *against_the_base(const Result *paired)
{
    g_autofree char *change = units_format_change(paired->change);
    g_autofree char *low = units_format_change(paired->low);
    g_autofree char *high = units_format_change(paired->high);
    return paired->low < paired->high
               ? g_strdup_printf("%s against the base (%s to %s)", change, low, high)
               : g_strdup_printf("%s against the base", change);
}

static void let_history_stand(Result *result, const char *reason, const Result *paired)
{
    g_autofree char *numbers = against_the_base(paired);
    if (result->gated && result->status != STATUS_UNCHANGED)
        result_note(result, "%s%shistory stands, as %s%s%s", result->note ? result->note : "",
                    result->note ? "; " : "", reason, isnan(paired->change) ? "" : ": ",
                    isnan(paired->change) ? "" : numbers);
}

/* Whether the gain over the base makes up for the open regression. History's figure for that is
 * rough, so half is enough where history sees a fix too. */
static bool undoes(const Result *paired, const Finding *open, bool looks_fixed)
{
    double lost = fabs(log1p(open->change)), gained = fabs(log1p(paired->change));
    return paired->status == STATUS_IMPROVED &&
           (gained >= lost - log1p(paired->threshold) || (looks_fixed && gained > lost / 2));
}

/* Whether a result that is no worse than the base still carries the base's slowdown. */
static bool inherits(const PairedRules *rules, const Result *result, const Result *paired,
                     const Finding *open)
{
    if (!open || workload_changed(rules, result))
        return result->status == STATUS_INHERITED;
    bool looks_fixed = result->status == STATUS_UNCHANGED || result->status == STATUS_IMPROVED;
    if (undoes(paired, open, looks_fixed))
        return false;
    /* A fast runner looks like a fix too. The pairs expose it, unless the fix is in a base that
     * was never measured. */
    return !looks_fixed || (open->kind == FINDING_REGRESSION && rules->base_has_run);
}

static void inherit(const PairedRules *rules, Result *result, const Result *paired,
                    const Finding *open)
{
    g_autofree char *numbers = against_the_base(paired);
    result->status = STATUS_INHERITED;
    result->evidence = EVIDENCE_PAIRED;
    result_note(result, "%s, which has an open regression", numbers);
    if (!open || find_open(rules->verdict->open, result))
        return;
    Finding *copy = g_memdup2(open, sizeof *open);
    copy->from = g_strdup(open->from);
    copy->to = g_strdup(open->to);
    g_ptr_array_add(rules->verdict->open, copy);
}

static void clear(const PairedRules *rules, Result *result, const Result *paired)
{
    const Finding *open = find_open(rules->open, result);
    if (inherits(rules, result, paired, open)) {
        inherit(rules, result, paired, open);
        return;
    }
    if (open && paired->status == STATUS_IMPROVED)
        g_ptr_array_remove(rules->verdict->open, find_open(rules->verdict->open, result));
    bool was_alarm = result->status == STATUS_REGRESSED;
    g_autofree char *alarm = units_format_change(result->change);
    adopt(result, paired);
    if (workload_changed(rules, result) && result->status == STATUS_UNCHANGED) {
        result->status = STATUS_NEW;
        result_note(result, "its workload changed, and the base is no faster on the new one");
    } else if (was_alarm && result->gated) {
        verdict_note(rules->verdict,
                     "History had %s (%s) at %s, but the base measures the same on "
                     "this machine, so the pairs cleared it.",
                     result->name, result->metric, alarm);
    }
}

void paired_rules_apply(const PairedRules *rules, const Result *paired, bool ran_own_build)
{
    Result *result = find_result(rules->verdict, paired);
    if (!result || result->status == STATUS_MISSING || result->status == STATUS_ACCEPTED)
        return;
    bool is_clear = paired->status == STATUS_IMPROVED ||
                    (paired->status == STATUS_UNCHANGED && paired_result_clears(paired));
    /* Where neither can tell, a few pairs still say more than a run or two on other runners. */
    bool says_more = paired->status == STATUS_INCONCLUSIVE && !isnan(paired->p_value) &&
                     result->status == STATUS_INCONCLUSIVE && isnan(result->p_value);
    if (paired->status == STATUS_REGRESSED || paired->status == STATUS_ACCEPTED ||
        (says_more && ran_own_build))
        adopt(result, paired);
    else if (paired->status == STATUS_NEW)
        let_history_stand(result, "the base could not run it", paired);
    else if (!is_clear)
        let_history_stand(result, "the pairs were inconclusive", paired);
    else if (!ran_own_build)
        let_history_stand(result, "the sides may not have run what their own trees built", paired);
    else
        clear(rules, result, paired);
}
