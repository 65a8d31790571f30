#include "gate/bisect.h"

#include <math.h>

#include "gate/corpus.h"
#include "git/ancestry.h"
#include "util/error.h"
#include "util/interrupt.h"
#include "util/text.h"
#include "util/units.h"

typedef struct {
    const Corpus *corpus;
    const Tree *good;
    const GPtrArray *commits; /* of GitCommit, from the one after the good one to the bad one */
    bool *unbuildable;        /* by commit */
    const GitCommit *merge;   /* that brought these commits in from a branch, or NULL */
    Verdict *verdict;
} Search;

/* What is known of one slowdown. Commits are indices, and -1 is the good one. */
typedef struct {
    const Result *slowdown;
    const Entry *entry;
    int fast, slow;
    double fast_change, slow_change; /* against the good commit */
    bool *skipped;                   /* by commit */
} Bracket;

static const GitCommit *commit_at(const Search *search, int index)
{
    return search->commits->pdata[index];
}

/* The commit nearest the middle that may still be measured, or -1. */
static int choose_commit(const Search *search, const Bracket *bracket)
{
    int best = -1, ends = bracket->fast + bracket->slow;
    for (int index = bracket->fast + 1; index < bracket->slow; index++)
        if (!search->unbuildable[index] && !bracket->skipped[index] &&
            (best < 0 || abs(2 * index - ends) < abs(2 * best - ends)))
            best = index;
    return best;
}

static void report(const Search *search, int index, const char *finding)
{
    const GitCommit *commit = commit_at(search, index);
    g_autofree char *id = text_short_commit(commit->id);
    g_autofree char *item = g_strdup_printf("%s: %s", id, finding);
    paired_report(&search->corpus->setup->options, "Bisecting:", item, NAN);
}

/* Half the slowdown, on the logarithmic scale: the easiest line to tell the two levels apart by. */
static double halfway(const Result *slowdown)
{
    double half = sqrt(1 + slowdown->change) - 1;
    return isfinite(half) && half > -1 ? half : copysign(slowdown->threshold, slowdown->change);
}

static bool is_slow(const Bracket *bracket, double change)
{
    return change / halfway(bracket->slowdown) >= 1;
}

/* The change across the commits that are left. */
static double step_of(const Bracket *bracket)
{
    return (1 + bracket->slow_change) / (1 + bracket->fast_change) - 1;
}

static bool is_gradual(const Bracket *bracket)
{
    return !is_slow(bracket, step_of(bracket));
}

static bool is_range(const Bracket *bracket)
{
    return bracket->slow - bracket->fast > 1;
}

/* The change from the good commit; NaN if it cannot be measured. */
static double measure(const Search *search, const Bracket *bracket, int index)
{
    g_autoptr(Tree) tree = corpus_build(search->corpus, commit_at(search, index)->id, NULL);
    search->unbuildable[index] = !tree;
    if (!tree)
        return NAN;
    PairedOptions options = search->corpus->setup->options;
    options.threshold = fabs(halfway(bracket->slowdown));
    g_autoptr(GPtrArray) entries = g_ptr_array_new();
    g_ptr_array_add(entries, (void *)bracket->entry);
    g_autoptr(Verdict) verdict =
        corpus_compare(search->corpus, search->good, tree, entries, &options, NULL);
    for (guint i = 0; verdict && i < verdict->results->len; i++) {
        const Result *result = verdict->results->pdata[i];
        if (result->name == bracket->slowdown->name && result->metric == bracket->slowdown->metric)
            return result->change;
    }
    return NAN;
}

static bool narrow(const Search *search, Bracket *bracket, GError **error)
{
    for (int index = choose_commit(search, bracket); index >= 0;
         index = choose_commit(search, bracket)) {
        double change = measure(search, bracket, index);
        if (!interrupt_check(error))
            return false;
        if (isnan(change)) {
            bracket->skipped[index] = true;
            report(search, index,
                   search->unbuildable[index] ? "skipped, as it does not build"
                                              : "skipped, as the benchmark fails");
            continue;
        }
        bool slow = is_slow(bracket, change);
        *(slow ? &bracket->slow : &bracket->fast) = index;
        *(slow ? &bracket->slow_change : &bracket->fast_change) = change;
        g_autofree char *percent = units_format_change(change);
        g_autofree char *finding = g_strdup_printf("%s is %s (%s)", bracket->slowdown->name,
                                                   slow ? "slow" : "fast", percent);
        report(search, index, finding);
    }
    return true;
}

static void append_commit(GString *text, const GitCommit *commit)
{
    g_string_append_printf(text, "\n  %s %s", commit->id, commit->subject);
}

static void blame(const Search *search, const Bracket *bracket)
{
    const Result *slowdown = bracket->slowdown;
    double step = step_of(bracket);
    bool gradual = is_gradual(bracket), range = is_range(bracket);
    const char *good = search->good->checkout->commit;
    const char *last_fast = bracket->fast < 0 ? good : commit_at(search, bracket->fast)->id;
    const char *bad = commit_at(search, (int)search->commits->len - 1)->id;

    Finding *finding = g_new(Finding, 1);
    *finding = (Finding){ .name = slowdown->name,
                          .metric = slowdown->metric,
                          .kind = gradual ? FINDING_DRIFT : FINDING_REGRESSION,
                          .change = gradual ? slowdown->change : step,
                          .from = g_strdup(gradual ? good
                                           : range ? last_fast
                                                   : NULL),
                          .to = g_strdup(gradual ? bad : commit_at(search, bracket->slow)->id) };
    g_ptr_array_add(search->verdict->open, finding);

    g_autofree char *percent = units_format_change(step);
    g_autoptr(GString) note = g_string_new(NULL);
    g_string_printf(note, "%s (%s) ", slowdown->name, slowdown->metric);
    if (gradual)
        g_string_append_printf(
            note, "got worse in several steps. It passed halfway, by %s, at:", percent);
    else if (range)
        g_string_append_printf(
            note, "changed by %s at one of these; all but the last had to be skipped:", percent);
    else
        g_string_append_printf(note, "changed by %s at:", percent);
    for (int index = bracket->fast + 1; index <= bracket->slow; index++)
        append_commit(note, commit_at(search, index));
    if (search->merge) {
        g_string_append(note, "\nIt came in with this merge:");
        append_commit(note, search->merge);
    }
    verdict_note(search->verdict, "%s", note->str);
}

static bool trace(const Search *search, const Result *slowdown, const Entry *entry, GError **error);

/* Goes on in the branch that a guilty merge brought in. The merge keeps the blame where that branch
 * is not slow by itself, or cannot be measured. */
static bool trace_merge(const Search *outer, const Bracket *bracket, GError **error)
{
    const Git *git = outer->corpus->setup->git;
    const GitCommit *merge = commit_at(outer, bracket->slow);
    const char *tip = merge->parents[1];
    g_autofree char *fork = git_merge_base(git, merge->parents[0], tip, NULL);
    g_autoptr(GPtrArray) commits = fork ? git_first_parents(git, fork, tip, NULL) : NULL;
    g_autoptr(Tree) good = commits && commits->len ? corpus_build(outer->corpus, fork, NULL) : NULL;
    g_autofree bool *unbuildable = good ? g_new0(bool, commits->len) : NULL;
    Search branch = { outer->corpus, good, commits, unbuildable, merge, outer->verdict };
    Result own = *bracket->slowdown;
    own.change = good ? measure(&branch, bracket, (int)commits->len - 1) : NAN;
    if (!interrupt_check(error))
        return false;
    if (good && is_slow(bracket, own.change))
        return trace(&branch, &own, bracket->entry, error);
    blame(outer, bracket);
    return true;
}

static bool trace(const Search *search, const Result *slowdown, const Entry *entry, GError **error)
{
    g_autofree bool *skipped = g_new0(bool, search->commits->len);
    Bracket bracket = { .slowdown = slowdown,
                        .entry = entry,
                        .fast = -1,
                        .slow = (int)search->commits->len - 1,
                        .slow_change = slowdown->change,
                        .skipped = skipped };
    if (!narrow(search, &bracket, error))
        return false;
    bool is_one_commit = !is_range(&bracket) && !is_gradual(&bracket);
    if (is_one_commit && g_strv_length(commit_at(search, bracket.slow)->parents) == 2)
        return trace_merge(search, &bracket, error);
    blame(search, &bracket);
    return true;
}

static const Entry *entry_behind(const Corpus *corpus, const Result *result)
{
    const GPtrArray *entries = corpus->manifest->entries;
    for (guint i = 0; i < entries->len; i++)
        if (corpus_entry_gives(entries->pdata[i], result))
            return entries->pdata[i];
    return NULL;
}

/* Results come worst first, so each benchmark is followed by its worst metric. */
static bool bisect_each(const Search *search, GError **error)
{
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < search->verdict->results->len; i++) {
        const Result *result = search->verdict->results->pdata[i];
        bool counts =
            result->status == STATUS_REGRESSED && !g_str_equal(result->metric, METRIC_CPU);
        if (counts && g_hash_table_add(done, (void *)result->name) &&
            !trace(search, result, entry_behind(search->corpus, result), error))
            return false;
    }
    if (g_hash_table_size(done) == 0)
        verdict_note(search->verdict,
                     "No slowdown shows between the two, so there is nothing to bisect.");
    return true;
}

Verdict *gate_bisect(const RevisionSetup *setup, const char *good, const char *bad, GError **error)
{
    g_autofree char *first = git_resolve(setup->git, good, error);
    g_autofree char *last = first ? git_resolve(setup->git, bad, error) : NULL;
    g_autoptr(GPtrArray) commits = last ? git_first_parents(setup->git, first, last, error) : NULL;
    if (commits && commits->len == 0)
        error_set(error, "%s and %s are the same commit", good, bad);
    g_autoptr(Corpus) corpus = commits && commits->len > 0 ? corpus_read(setup, last, error) : NULL;
    g_autoptr(GPtrArray) entries = corpus ? corpus_select(corpus, error) : NULL;
    if (!entries || !corpus_build_candidate(corpus, error))
        return NULL;
    g_autoptr(Tree) tree = corpus_build(corpus, first, error);
    g_autoptr(Verdict) verdict =
        tree ? corpus_compare(corpus, tree, corpus->candidate, entries, &setup->options, error)
             : NULL;
    if (!verdict)
        return NULL;
    verdict->base = g_strdup(first);
    verdict->commit = g_strdup(last);

    g_autofree bool *unbuildable = g_new0(bool, commits->len);
    Search search = { corpus, tree, commits, unbuildable, NULL, verdict };
    return bisect_each(&search, error) ? g_steal_pointer(&verdict) : NULL;
}
