#include "gate/confirm.h"

#include <math.h>

#include "gate/corpus.h"
#include "judge/paired_rules.h"
#include "util/interrupt.h"

typedef enum { DOUBT_NONE, DOUBT_THIN, DOUBT_SUSPECT } Doubt;

static Doubt doubt_of_result(const Result *result)
{
    if (!result->gated || result->status == STATUS_MISSING || result->status == STATUS_ACCEPTED)
        return DOUBT_NONE;
    if (result->status == STATUS_REGRESSED ||
        (result->status == STATUS_INCONCLUSIVE && result_reaches_threshold(result)))
        return DOUBT_SUSPECT;
    /* What memory can show is set by its floor, which pairs would not lower. */
    bool is_noisy =
        fabs(result->detectable) > result->threshold && !g_str_equal(result->metric, METRIC_MEMORY);
    return is_noisy || result->status == STATUS_NEW || result->status == STATUS_INCONCLUSIVE
               ? DOUBT_THIN
               : DOUBT_NONE;
}

static Doubt doubt_of(const Verdict *verdict, const Entry *entry)
{
    Doubt most = DOUBT_NONE;
    for (guint i = 0; i < verdict->results->len; i++) {
        const Result *result = verdict->results->pdata[i];
        if (!entry || corpus_entry_gives(entry, result))
            most = MAX(most, doubt_of_result(result));
    }
    return most;
}

static GArray *pair_doubts(const Corpus *corpus, const Tree *base, const Verdict *verdict)
{
    GArray *pairings = g_array_new(FALSE, FALSE, sizeof(Pairing));
    for (guint i = 0; i < corpus->manifest->entries->len; i++) {
        const Entry *entry = corpus->manifest->entries->pdata[i];
        Doubt doubt = doubt_of(verdict, entry);
        Pairing pairing = corpus_pair(entry, base, corpus->candidate);
        pairing.optional = doubt == DOUBT_THIN;
        if (doubt != DOUBT_NONE)
            g_array_append_val(pairings, pairing);
    }
    return pairings;
}

static void weigh_pairing(const PairedRules *rules, const Pairing *pairing, bool ran_own_build,
                          Verdict *paired, const Run *candidate)
{
    for (guint i = 0; i < paired->results->len; i++) {
        Result *result = paired->results->pdata[i];
        if (corpus_entry_gives(pairing->sides[SIDE_CANDIDATE].entry, result)) {
            gate_apply_acceptances(result, candidate->acceptances);
            gate_apply_acceptances(result, rules->acceptances);
            paired_rules_apply(rules, result, ran_own_build);
        }
    }
}

static void describe(Verdict *verdict, const Verdict *paired, guint doubted)
{
    g_autoptr(GHashTable) names = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < paired->results->len; i++)
        g_hash_table_add(names, (void *)((const Result *)paired->results->pdata[i])->name);
    guint count = g_hash_table_size(names);
    if (count > 0)
        verdict_note(verdict,
                     "%u benchmark%s also measured side by side with the base. Those pairs "
                     "decided each result marked \"paired\"; history decided the others.",
                     count, count == 1 ? " was" : "s were");
    if (count + paired->failures->len < doubted)
        verdict_note(verdict, "The budget ended before every benchmark in doubt was paired.");
    for (guint i = 0; i < paired->failures->len; i++) {
        const Failure *failure = paired->failures->pdata[i];
        verdict_note(verdict, "History decided %s, which failed in a clean tree: %s", failure->name,
                     failure->cause);
    }
}

static bool confirm(const Confirmation *confirmation, Verdict *verdict, GError **error)
{
    const Run *candidate = confirmation->candidate;
    g_autoptr(Corpus) corpus =
        corpus_read(&confirmation->setup, candidate->dirty ? NULL : candidate->commit, error);
    if (!corpus || !corpus_build_candidate(corpus, error))
        return false;
    g_autoptr(Tree) base = corpus_build(corpus, confirmation->base, error);
    if (!base)
        return false;
    g_autoptr(GArray) pairings = pair_doubts(corpus, base, verdict);
    g_autoptr(Verdict) paired = paired_compare(pairings, &confirmation->setup.options, error);
    if (!paired)
        return false;

    g_autoptr(PairedRules) rules =
        paired_rules_new(verdict, confirmation->history, candidate, confirmation->base);
    for (guint i = 0; i < pairings->len; i++) {
        const Pairing *pairing = &g_array_index(pairings, Pairing, i);
        weigh_pairing(rules, pairing, corpus_provenance(corpus, pairing) == PROVENANCE_OWN, paired,
                      candidate);
    }
    describe(verdict, paired, pairings->len);
    g_free(verdict->base);
    verdict->base = g_strdup(confirmation->base);
    verdict_sort(verdict);
    return true;
}

bool gate_confirm(const Confirmation *confirmation, Verdict *verdict, GError **error)
{
    g_autoptr(GError) obstacle = NULL;
    if (doubt_of(verdict, NULL) != DOUBT_NONE && !confirm(confirmation, verdict, &obstacle))
        verdict_note(verdict,
                     "History alone decided, as there is no paired comparison with the base: %s",
                     obstacle->message);
    return interrupt_check(error);
}
