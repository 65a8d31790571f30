#include "git/ancestry.h"

#include <string.h>

#include "git/objects.h"
#include "git/process.h"
#include "git/remote.h"
#include "git/transfer.h"
#include "util/error.h"

/* How far each attempt deepens a shallow clone. The first covers the runs that are kept. */
static const unsigned deepening_steps[] = { 128, 512 };

enum { SHORTEST_ID = 7 };

/* The commits at which a shallow clone cuts off the history of `tips`; NULL if it is whole. */
static char **cut_points(const Git *git, const char *tip, const char *other_tip)
{
    if (!git_is_shallow(git))
        return NULL;
    g_autofree char *ends = git_ask(git, ARGUMENTS("rev-list", "--max-parents=0", tip, other_tip));
    g_auto(GStrv) ids = g_strsplit(ends ? ends : "", "\n", 0);
    g_autoptr(GStrvBuilder) cuts = g_strv_builder_new();
    for (char **id = ids; *id; id++) {
        g_autoptr(GitCommit) commit = git_read_commit(git, *id, NULL);
        if (commit && commit->parents[0])
            g_strv_builder_add(cuts, *id);
    }
    g_auto(GStrv) points = g_strv_builder_end(cuts);
    return points[0] ? g_steal_pointer(&points) : NULL;
}

/* Takes the next step, and tells whether there is now more history. It asks for the cut points by
 * id, since `fetch --deepen` would also deepen every other branch, the perf branch among them. */
static bool deepen(const Git *git, const char *tip, const char *other_tip, size_t *step)
{
    if (*step == G_N_ELEMENTS(deepening_steps) || !git_remote(git))
        return false;
    g_auto(GStrv) cuts = cut_points(git, tip, other_tip);
    return cuts &&
           git_fetch_commits(git, (const char *const *)cuts, deepening_steps[(*step)++], NULL);
}

static bool is_id(const char *text)
{
    return text && strlen(text) >= SHORTEST_ID && !text[strspn(text, "0123456789abcdef")];
}

static unsigned hash_id(const void *id)
{
    char start[SHORTEST_ID + 1];
    g_strlcpy(start, id, sizeof start);
    return g_str_hash(start);
}

static gboolean ids_agree(const void *id, const void *other)
{
    return strncmp(id, other, MIN(strlen(id), strlen(other))) == 0;
}

static bool find_ancestors(const Git *git, const char *commit, const char *const *ids, size_t count,
                           GitKinship *kinship, GError **error)
{
    g_auto(GStrv) line = git_records(
        git, &(GitCall){ .arguments = ARGUMENTS("rev-list", "--topo-order", commit, "--") }, '\n',
        error);
    if (!line)
        return false;
    g_autoptr(GHashTable) places = g_hash_table_new(hash_id, ids_agree);
    for (char **place = line; *place; place++)
        g_hash_table_insert(places, *place, place);
    for (size_t i = 0; i < count; i++) {
        char **place = is_id(ids[i]) ? g_hash_table_lookup(places, ids[i]) : NULL;
        kinship[i] = place ? (GitKinship){ .relation = GIT_ANCESTOR, .distance = place - line }
                           : (GitKinship){ .relation = GIT_UNKNOWN };
    }
    return true;
}

/* With the whole history in view, what was not found is no ancestor. */
static bool classify_the_rest(const Git *git, const char *const *ids, size_t count,
                              GitKinship *kinship, GError **error)
{
    g_autoptr(GPtrArray) rest = g_ptr_array_new();
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < count; i++) {
        if (kinship[i].relation == GIT_UNKNOWN && is_id(ids[i])) {
            g_ptr_array_add(rest, &kinship[i]);
            /* A partial clone would try to fetch each full id that it lacks, but no shorter one. */
            g_string_append_printf(names, "%.39s\n", ids[i]);
        }
    }
    if (rest->len == 0)
        return true;
    const GitCall call = { .arguments = ARGUMENTS("cat-file", "--batch-check=%(objecttype)"),
                           .input = names->str };
    g_auto(GStrv) types = git_records(git, &call, '\n', error);
    for (guint i = 0; types && types[i] && i < rest->len; i++) {
        GitKinship *entry = rest->pdata[i];
        entry->relation = g_str_equal(types[i], "commit") ? GIT_NOT_ANCESTOR : GIT_ABSENT;
    }
    return types != NULL;
}

GitKinship *git_kinship(const Git *git, const char *commit, const char *const *ids, size_t count,
                        GError **error)
{
    size_t oldest = 0, step = 0;
    while (oldest < count && !is_id(ids[oldest]))
        oldest++;
    g_autofree GitKinship *kinship = g_new0(GitKinship, count + 1);
    do {
        if (!find_ancestors(git, commit, ids, count, kinship, error))
            return NULL;
    } while (kinship[oldest].relation != GIT_ANCESTOR && deepen(git, commit, NULL, &step));

    g_auto(GStrv) cuts = cut_points(git, commit, NULL);
    if (!cuts && !classify_the_rest(git, ids, count, kinship, error))
        return NULL;
    return g_steal_pointer(&kinship);
}

static char *resolve_or_fetch(const Git *git, const char *revision, GError **error)
{
    char *commit = git_resolve(git, revision, NULL);
    if (commit || git_fetch_commit(git, revision, NULL))
        return commit ? commit : g_strdup(revision);
    return git_resolve(git, revision, error);
}

/* Whether all of one...other is here: a cut inside it could hide commits, or a better base. */
static bool range_is_whole(const Git *git, const char *one, const char *other)
{
    if (!git_is_shallow(git))
        return true;
    g_autofree char *range = g_strconcat(one, "...", other, NULL);
    g_autofree char *ends = git_ask(git, ARGUMENTS("rev-list", "--max-parents=0", range, "--"));
    return !ends;
}

typedef struct {
    char *base, *head;
} Range;

static void range_clear(Range *range)
{
    g_free(range->base);
    g_free(range->head);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Range, range_clear)

static bool range_fetch(Range *range, const Git *git, const char *base, const char *head,
                        GError **error)
{
    range->base = resolve_or_fetch(git, base, error);
    range->head = range->base ? resolve_or_fetch(git, head, error) : NULL;
    if (!range->head)
        return false;
    size_t step = 0;
    while (!range_is_whole(git, range->base, range->head) &&
           deepen(git, range->base, range->head, &step))
        continue;
    return true;
}

char *git_merge_base(const Git *git, const char *one, const char *other, GError **error)
{
    g_auto(Range) range = { 0 };
    if (!range_fetch(&range, git, one, other, error))
        return NULL;
    char *base = git_ask(git, ARGUMENTS("merge-base", range.base, range.head));
    if (!base)
        error_set(error, "'%s' and '%s' have no common ancestor%s", one, other,
                  git_is_shallow(git) ? " in this shallow clone; try 'git fetch --unshallow'" : "");
    return base;
}

static GPtrArray *read_range(const Git *git, const Range *range, const char *walk, GError **error)
{
    const GitCall call = { .arguments = ARGUMENTS("rev-list", "--reverse", walk, range->head,
                                                  "--not", range->base, "--") };
    g_auto(GStrv) lines = git_records(git, &call, '\n', error);
    if (!lines)
        return NULL;
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    for (char **line = lines; *line; line++)
        g_ptr_array_add(ids, *line);
    return git_read_commits(git, ids, error);
}

GPtrArray *git_commits_between(const Git *git, const char *base, const char *head, GError **error)
{
    g_auto(Range) range = { 0 };
    if (!range_fetch(&range, git, base, head, error))
        return NULL;
    return read_range(git, &range, "--topo-order", error);
}

GPtrArray *git_first_parents(const Git *git, const char *base, const char *head, GError **error)
{
    g_auto(Range) range = { 0 };
    if (!range_fetch(&range, git, base, head, error))
        return NULL;
    const GitCall test = { .arguments =
                               ARGUMENTS("merge-base", "--is-ancestor", range.base, range.head) };
    if (!git_run(git, &test, NULL)) {
        error_set(error, "'%s' is not an ancestor of '%s'", base, head);
        return NULL;
    }
    return read_range(git, &range, "--first-parent", error);
}
