#include "gate/stamp.h"

#include <math.h>

#include "github/context.h"
#include "util/platform.h"
#include "util/timestamp.h"

static bool in_ci(void)
{
    const char *ci = g_getenv("CI");
    return github_in_actions() || (ci && *ci && !g_str_equal(ci, "false") && !g_str_equal(ci, "0"));
}

static void stamp_moment(Run *run, const Git *git)
{
    if (!run->timestamp)
        run->timestamp = timestamp_now();
    g_autoptr(GitCommit) commit =
        git ? git_read_commit(git, run->commit ? run->commit : "HEAD", NULL) : NULL;
    if (!commit)
        return;
    if (!run->commit) {
        run->commit = g_steal_pointer(&commit->id);
        run->dirty |= git_is_dirty(git);
    }
    if (!run->subject)
        run->subject = g_steal_pointer(&commit->subject);
}

const char *gate_own_testbed(const char *testbed)
{
    g_autofree char *own =
        g_strjoin("-", platform_os(), platform_arch(), in_ci() ? NULL : g_get_host_name(), NULL);
    return g_intern_string(testbed && *testbed ? testbed : own);
}

void gate_stamp_run(Run *run, const Git *git, const char *testbed)
{
    run->testbed = gate_own_testbed(testbed);
    stamp_moment(run, git);
}

static void apply_manifest(Run *run, const Manifest *manifest)
{
    g_autoptr(GHashTable) index = run_index(run);
    for (guint i = 0; i < manifest->entries->len; i++) {
        const Entry *entry = manifest->entries->pdata[i];
        Benchmark *benchmark = g_hash_table_lookup(index, entry->name);
        if (!benchmark)
            continue;
        benchmark->line = entry->line;
        benchmark->gated &= entry->gated;
        if (!isnan(entry->threshold))
            benchmark->threshold = entry->threshold;
    }
    for (guint i = 0; i < run->benchmarks->len; i++) {
        Benchmark *benchmark = run->benchmarks->pdata[i];
        if (isnan(benchmark->threshold))
            benchmark->threshold = manifest->threshold;
    }
}

void gate_stamp_results(Run *run, const Git *git, const Manifest *manifest)
{
    stamp_moment(run, git);
    if (manifest)
        apply_manifest(run, manifest);
}
