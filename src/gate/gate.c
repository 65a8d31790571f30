#include "gate/gate.h"

#include "gate/baseline.h"
#include "gate/confirm.h"
#include "gate/perf_accept.h"
#include "git/ancestry.h"
#include "git/remote.h"
#include "github/origins.h"
#include "judge/judge.h"

/* The commit that the candidate is a change to: the event's, else the last with a run, else where
 * its branch left trunk. NULL if there is none. */
static char *find_base(const Gate *gate, const char *last_measured, const Run *candidate)
{
    if (gate->github->base)
        return g_strdup(gate->github->base);
    char *base = last_measured ? git_resolve(gate->git, last_measured, NULL) : NULL;
    if (base)
        return base;
    g_autofree char *trunk = git_trunk_commit(gate->git, NULL);
    base = trunk ? git_merge_base(gate->git, trunk, candidate->commit, NULL) : NULL;
    if (!candidate->dirty && run_same_commit(base, candidate->commit))
        g_clear_pointer(&base, g_free);
    return base;
}

static void read_acceptances(const Gate *gate, const char *last_measured, Run *candidate,
                             GPtrArray *notes)
{
    /* A pull request speaks for its own commits alone. Elsewhere this run is also the first to
     * meet any commits before it that have no run. */
    const char *base =
        github_is_proposal(gate->github) || !last_measured ? gate->github->base : last_measured;
    g_auto(GStrv) ids =
        gate->git && candidate->commit
            ? perf_accept_read_range(candidate, gate->git, base, candidate->commit, notes)
            : NULL;
    g_autoptr(GPtrArray) folded =
        github_original_commits(gate->github, gate->git, (const char *const *)ids, gate->warnings);
    for (guint i = 0; i < folded->len; i++) {
        const GithubCommit *commit = folded->pdata[i];
        perf_accept_read(candidate, commit->id, commit->author, commit->message, notes);
    }
}

static bool confirm(const Gate *gate, const History *baseline, const Run *candidate,
                    Verdict *verdict, GError **error)
{
    g_autofree char *base = find_base(gate, verdict->base, candidate);
    if (!base)
        return true;
    g_autoptr(GError) trouble = NULL;
    if (!git_fetch_commit(gate->git, base, &trouble)) {
        verdict_note(verdict, "History alone decided, because the base could not be fetched: %s",
                     trouble->message);
        return true;
    }
    Confirmation confirmation = {
        .setup = *gate->pairing, .base = base, .history = baseline, .candidate = candidate
    };
    return gate_confirm(&confirmation, verdict, error);
}

Verdict *gate_decide(const Gate *gate, Run *candidate, GError **error)
{
    g_autoptr(History) baseline = gate_baseline(gate->history, gate->git, candidate, error);
    if (!baseline)
        return NULL;
    const char *last_measured = gate_last_measured(baseline, candidate);
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    read_acceptances(gate, last_measured, candidate, notes);

    g_autoptr(Verdict) verdict = judge_run(baseline, candidate);
    g_ptr_array_extend_and_steal(verdict->notes, g_steal_pointer(&notes));
    verdict_add_failures(verdict, candidate);
    g_free(verdict->base);
    verdict->base = g_strdup(last_measured);
    if (gate->pairing && candidate->commit && !confirm(gate, baseline, candidate, verdict, error))
        return NULL;
    verdict_sort(verdict);
    verdict_mark_run(verdict, candidate);
    return g_steal_pointer(&verdict);
}
