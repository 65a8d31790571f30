#include "gate/accept.h"

#include <string.h>

#include "gate/baseline.h"
#include "judge/judge.h"
#include "util/error.h"
#include "util/text.h"

/* One benchmark on one testbed. */
typedef struct {
    const char *name, *testbed, *commit;
    bool open, chosen;
} Subject;

static const Run *newest_clean_run(const History *whole, const char *testbed)
{
    for (guint i = whole->runs->len; i-- > 0;) {
        const Run *run = whole->runs->pdata[i];
        if (!run->dirty && run_testbed(run) == testbed)
            return run;
    }
    return NULL;
}

/* The runs that the next commit will be judged against. Jobs finish out of order, so HEAD's
 * ancestry sorts them, unless this checkout is behind the newest run. */
static History *line_of_runs(const History *whole, const Git *git, const Run *newest,
                             GError **error)
{
    Run next = *newest;
    next.commit = "HEAD";
    g_autoptr(History) line = gate_baseline(whole, git, &next, error);
    if (!line || g_ptr_array_find(line->runs, newest, NULL))
        return g_steal_pointer(&line);
    return gate_baseline(whole, NULL, &next, error);
}

static void add_subjects(GArray *subjects, const History *line, const char *testbed)
{
    g_autoptr(GPtrArray) findings = judge_open_findings(line);
    g_autoptr(GHashTable) open = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < findings->len; i++)
        g_hash_table_add(open, (void *)((const Finding *)findings->pdata[i])->name);

    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = line->runs->len; i-- > 0;) {
        const Run *run = line->runs->pdata[i];
        for (guint j = 0; j < run->benchmarks->len; j++) {
            const char *name = ((const Benchmark *)run->benchmarks->pdata[j])->name;
            Subject subject = { .name = name,
                                .testbed = testbed,
                                .commit = run->commit,
                                .open = g_hash_table_contains(open, name) };
            if (g_hash_table_add(seen, (void *)name))
                g_array_append_val(subjects, subject);
        }
    }
}

static GArray *find_subjects(const History *whole, const Git *git, GError **error)
{
    g_autoptr(GArray) subjects = g_array_new(false, false, sizeof(Subject));
    g_autoptr(GPtrArray) testbeds = history_testbeds(whole);
    for (guint i = 0; i < testbeds->len; i++) {
        const Run *newest = newest_clean_run(whole, testbeds->pdata[i]);
        if (!newest)
            continue;
        g_autoptr(History) line = line_of_runs(whole, git, newest, error);
        if (!line)
            return NULL;
        add_subjects(subjects, line, testbeds->pdata[i]);
    }
    if (subjects->len == 0) {
        error_set(error, "no commit has a recorded run, so there is nothing to accept");
        return NULL;
    }
    return g_steal_pointer(&subjects);
}

/* A NULL `pattern` matches all. Returns whether any subject did. */
static bool choose(GArray *subjects, char *pattern, bool only_open)
{
    bool found = false;
    for (guint i = 0; i < subjects->len; i++) {
        Subject *subject = &g_array_index(subjects, Subject, i);
        if ((subject->open || !only_open) &&
            acceptance_covers(&(Acceptance){ .benchmark = pattern }, subject->name))
            found = subject->chosen = true;
    }
    return found;
}

static void explain_unknown(const GArray *subjects, const char *pattern, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (guint i = 0; i < subjects->len; i++) {
        const char *name = g_array_index(subjects, Subject, i).name;
        g_autofree char *without_level = g_strndup(name, strcspn(name, "@"));
        g_strv_builder_add_many(builder, name, without_level, NULL);
    }
    g_auto(GStrv) names = g_strv_builder_end(builder);
    const char *closest = text_closest(pattern, (const char *const *)names);
    if (closest)
        error_set(error, "no recorded benchmark is named '%s'; did you mean '%s'?", pattern,
                  closest);
    else
        error_set(error, "no recorded benchmark is named '%s'", pattern);
}

GPtrArray *gate_plan_acceptances(const History *whole, const Git *git, char **patterns,
                                 GError **error)
{
    g_autoptr(GArray) subjects = find_subjects(whole, git, error);
    if (!subjects)
        return NULL;
    if (!patterns[0])
        choose(subjects, NULL, true);
    for (; *patterns; patterns++) {
        if (!choose(subjects, *patterns, true) && !choose(subjects, *patterns, false)) {
            explain_unknown(subjects, *patterns, error);
            return NULL;
        }
    }
    GPtrArray *acceptances = g_ptr_array_new_with_free_func((GDestroyNotify)acceptance_free);
    for (guint i = 0; i < subjects->len; i++) {
        const Subject *subject = &g_array_index(subjects, Subject, i);
        if (!subject->chosen)
            continue;
        Acceptance *acceptance = g_new0(Acceptance, 1);
        acceptance->benchmark = g_strdup(subject->name);
        acceptance->testbed = g_strdup(subject->testbed);
        acceptance->commit = g_strdup(subject->commit);
        g_ptr_array_add(acceptances, acceptance);
    }
    return acceptances;
}
