#include "gate/results.h"

#include "formats/formats.h"
#include "util/error.h"
#include "util/file.h"
#include "util/limits.h"

typedef struct {
    Run *run;
    GHashTable *sources; /* from a benchmark's name to the file that has it */
    GHashTable *shards;  /* from a shard's number to its file */
    unsigned shard_count;
} Merger;

static bool names_testbed(const Run *run)
{
    return !g_str_equal(run_testbed(run), DEFAULT_TESTBED);
}

/* Whatever a file leaves unsaid is taken from the files that say it. */
static bool merge_labels(Run *whole, Run *part, GError **error)
{
    if (whole->commit && part->commit && !run_same_commit(whole->commit, part->commit))
        return error_set(error, "it is of commit %s, but an earlier file is of %s", part->commit,
                         whole->commit);
    if (names_testbed(whole) && names_testbed(part) && run_testbed(whole) != run_testbed(part))
        return error_set(error,
                         "it is from testbed '%s', but an earlier file is from '%s'; "
                         "check them separately",
                         run_testbed(part), run_testbed(whole));
    if (!whole->commit) {
        whole->commit = g_steal_pointer(&part->commit);
        g_free(whole->subject);
        whole->subject = g_steal_pointer(&part->subject);
    }
    if (!whole->timestamp)
        whole->timestamp = g_steal_pointer(&part->timestamp);
    if (!names_testbed(whole))
        whole->testbed = part->testbed;
    whole->os = whole->os ? whole->os : part->os;
    whole->arch = whole->arch ? whole->arch : part->arch;
    whole->cpu = whole->cpu ? whole->cpu : part->cpu;
    whole->dirty |= part->dirty;
    whole->partial |= part->partial;
    return true;
}

static bool note_shard(Merger *merger, const Run *part, const char *name, GError **error)
{
    if (part->shard_count == 0)
        return true;
    if (merger->shard_count && merger->shard_count != part->shard_count)
        return error_set(error, "it is one of %u shards, but an earlier file is one of %u",
                         part->shard_count, merger->shard_count);
    const char *twin = g_hash_table_lookup(merger->shards, GUINT_TO_POINTER(part->shard));
    if (twin)
        return error_set(error, "it is shard %u/%u, and so is %s", part->shard, part->shard_count,
                         twin);
    g_hash_table_insert(merger->shards, GUINT_TO_POINTER(part->shard), (void *)name);
    merger->shard_count = part->shard_count;
    return true;
}

static bool merge_benchmarks(Merger *merger, Run *part, const char *name, GError **error)
{
    for (guint i = 0; i < part->benchmarks->len; i++) {
        Benchmark *benchmark = part->benchmarks->pdata[i];
        const char *twin = g_hash_table_lookup(merger->sources, benchmark->name);
        if (twin)
            return error_set(error, "benchmark '%s' is also in %s", benchmark->name, twin);
        g_hash_table_insert(merger->sources, (void *)benchmark->name, (void *)name);
        if (part->shard_count > 1)
            benchmark->shard = part->shard;
        if (!benchmark->cpu && part->cpu != merger->run->cpu)
            benchmark->cpu = part->cpu;
    }
    if (g_hash_table_size(merger->sources) > LIMIT_BENCHMARKS)
        return error_set(error, "more benchmarks than the limit of %d", LIMIT_BENCHMARKS);
    g_ptr_array_extend_and_steal(merger->run->benchmarks, g_ptr_array_ref(part->benchmarks));
    g_ptr_array_extend_and_steal(merger->run->failures, g_ptr_array_ref(part->failures));
    return true;
}

static bool check_all_shards(const Merger *merger, GError **error)
{
    for (unsigned shard = 1; shard <= merger->shard_count; shard++)
        if (!g_hash_table_contains(merger->shards, GUINT_TO_POINTER(shard)))
            return error_set(error, "shard %u/%u is missing: %u of the %u shards were given", shard,
                             merger->shard_count, g_hash_table_size(merger->shards),
                             merger->shard_count);
    return true;
}

Run *gate_read_results(char *const *paths, const char *better, const char *testbed, GError **error)
{
    g_autoptr(Run) whole = run_new();
    g_autoptr(GHashTable) sources = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) shards = g_hash_table_new(NULL, NULL);
    Merger merger = { .run = whole, .sources = sources, .shards = shards };
    for (; *paths; paths++) {
        const char *name = file_display_name(*paths);
        g_autoptr(Run) part = formats_read_run(*paths, better, error);
        if (!part)
            return NULL;
        if (testbed && *testbed)
            part->testbed = g_intern_string(testbed);
        if (!merge_labels(whole, part, error) || !note_shard(&merger, part, name, error) ||
            !merge_benchmarks(&merger, part, name, error)) {
            error_prefix(error, "%s: ", name);
            return NULL;
        }
    }
    /* A file that was cut from a history has old verdicts in it. */
    run_set_statuses(whole, STATUS_NONE);
    return check_all_shards(&merger, error) ? g_steal_pointer(&whole) : NULL;
}
