#include "gate/revisions.h"

#include "gate/corpus.h"
#include "gate/perf_accept.h"

void gate_apply_acceptances(Result *result, const GPtrArray *acceptances)
{
    for (guint i = 0; result->status == STATUS_REGRESSED && i < acceptances->len; i++) {
        const Acceptance *acceptance = acceptances->pdata[i];
        if (acceptance_covers(acceptance, result->name)) {
            result->status = STATUS_ACCEPTED;
            result_note(result, "accepted: %s", acceptance->reason);
        }
    }
}

static void accept_intended(Verdict *verdict, const RevisionSetup *setup, const char *head)
{
    g_autoptr(Run) run = run_new();
    run->partial = setup->filters != NULL;
    for (guint i = 0; i < verdict->results->len; i++)
        g_ptr_array_add(run->benchmarks,
                        benchmark_new(((Result *)verdict->results->pdata[i])->name));
    g_strfreev(perf_accept_read_range(run, setup->git, verdict->base, head, verdict->notes));
    for (guint i = 0; i < verdict->results->len; i++)
        gate_apply_acceptances(verdict->results->pdata[i], run->acceptances);
    verdict_sort(verdict);
}

Verdict *gate_compare_revisions(const RevisionSetup *setup, const char *baseline,
                                const char *candidate, GError **error)
{
    g_autofree char *base = git_resolve(setup->git, baseline, error);
    g_autofree char *head =
        base ? git_resolve(setup->git, candidate ? candidate : "HEAD", error) : NULL;
    g_autoptr(Corpus) corpus = head ? corpus_read(setup, candidate ? head : NULL, error) : NULL;
    if (!corpus)
        return NULL;
    g_autoptr(GPtrArray) entries = corpus_select(corpus, error);
    if (!entries || !corpus_build_candidate(corpus, error))
        return NULL;
    g_autoptr(Tree) tree = corpus_build(corpus, base, error);
    Verdict *verdict =
        tree ? corpus_compare(corpus, tree, corpus->candidate, entries, &setup->options, error)
             : NULL;
    if (!verdict)
        return NULL;

    bool is_dirty = !g_str_equal(corpus->candidate->checkout->commit, head);
    verdict->commit = g_strdup(is_dirty ? "work tree" : head);
    verdict->base = g_steal_pointer(&base);
    accept_intended(verdict, setup, head);
    return verdict;
}
