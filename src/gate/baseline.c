#include "gate/baseline.h"

#include "git/ancestry.h"

typedef struct {
    Run *run;
    unsigned distance;
} Ancestor;

bool gate_may_use_imports(const Run *candidate)
{
    for (guint i = 0; i < candidate->benchmarks->len; i++) {
        const Benchmark *benchmark = candidate->benchmarks->pdata[i];
        if (g_strcmp0(benchmark->harness, HARNESS_BENCHGATE) != 0)
            return true;
    }
    return false;
}

static bool can_serve(const Run *run, const Run *candidate, bool imports)
{
    if (run->dirty && !candidate->dirty)
        return false;
    const char *testbed = run_testbed(run);
    return testbed == run_testbed(candidate) ||
           (imports && run->imported && g_str_equal(testbed, DEFAULT_TESTBED));
}

static int farthest_first(const void *left, const void *right)
{
    unsigned distance = ((const Ancestor *)left)->distance;
    unsigned other = ((const Ancestor *)right)->distance;
    return (distance < other) - (distance > other);
}

/* Jobs finish out of order, so the ancestors' runs are sorted; the others keep their places. */
static void keep_ancestors(GPtrArray *runs, const GitKinship *kinship)
{
    g_autoptr(GArray) ancestors = g_array_new(FALSE, FALSE, sizeof(Ancestor));
    guint newest_ancestor = runs->len;
    for (guint i = 0; i < runs->len; i++) {
        if (kinship[i].relation == GIT_ANCESTOR) {
            Ancestor ancestor = { runs->pdata[i], kinship[i].distance };
            g_array_append_val(ancestors, ancestor);
            newest_ancestor = i;
        }
    }
    g_array_sort(ancestors, farthest_first);

    guint kept = 0, placed = 0;
    for (guint i = 0; i < runs->len; i++) {
        Run *run = runs->pdata[i];
        /* A stranger recorded after every ancestor is a later commit that was never fetched. */
        bool may_be_earlier = i < newest_ancestor || run->imported || !run->commit;
        if (kinship[i].relation == GIT_ANCESTOR)
            runs->pdata[kept++] = g_array_index(ancestors, Ancestor, placed++).run;
        else if (kinship[i].relation != GIT_NOT_ANCESTOR && may_be_earlier)
            runs->pdata[kept++] = run;
    }
    g_ptr_array_set_size(runs, (int)kept);
}

History *gate_baseline(const History *whole, const Git *git, const Run *candidate, GError **error)
{
    g_autoptr(History) view = history_view_new(whole, run_testbed(candidate));
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    bool imports = gate_may_use_imports(candidate);
    for (guint i = 0; i < whole->runs->len; i++) {
        Run *run = whole->runs->pdata[i];
        if (can_serve(run, candidate, imports)) {
            g_ptr_array_add(view->runs, run);
            g_ptr_array_add(ids, run->commit);
        }
    }
    g_autofree char *commit =
        git && candidate->commit && ids->len ? git_resolve(git, candidate->commit, NULL) : NULL;
    if (commit) {
        g_autofree GitKinship *kinship =
            git_kinship(git, commit, (const char *const *)ids->pdata, ids->len, error);
        if (!kinship)
            return NULL;
        keep_ancestors(view->runs, kinship);
    }
    return g_steal_pointer(&view);
}

const char *gate_last_measured(const History *baseline, const Run *candidate)
{
    for (guint i = baseline->runs->len; i-- > 0;) {
        const Run *run = baseline->runs->pdata[i];
        if (run->commit && (candidate->dirty || !run_same_commit(run->commit, candidate->commit)))
            return run->commit;
    }
    return NULL;
}
