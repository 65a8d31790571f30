#include <string.h>

#include "history/batch.h"
#include "history/contents.h"
#include "history/layout.h"
#include "model/run_json.h"
#include "util/text.h"

/* Where and when a run was made and what it measured, but not how this release writes it down or
 * how it was judged. */
static char *identity_of(const Run *run)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s\n%s\n%s", run_testbed(run), run->timestamp ? run->timestamp : "",
                    run->commit ? run->commit : "");
    for (guint i = 0; i < run->benchmarks->len; i++) {
        const Benchmark *benchmark = run->benchmarks->pdata[i];
        g_string_append_printf(text, "\n%s", benchmark->name);
        for (size_t j = 0; j < benchmark->metric_count; j++)
            g_string_append_printf(text, " %a", benchmark->metrics[j].mean);
    }
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text->str, (gssize)text->len);
}

/* Storing rounds the numbers, and a run that could not be read back must not be stored. */
static char *identity_once_stored(const char *contents, GError **error)
{
    g_autoptr(Run) stored = run_from_json_text(contents, "an imported run", error);
    return stored ? identity_of(stored) : NULL;
}

/* Runs are counted, not just noted, since a file without dates may hold equal ones. Returns the
 * count before the change. */
static int tally(GHashTable *counts, const char *identity, int change)
{
    int count = GPOINTER_TO_INT(g_hash_table_lookup(counts, identity));
    g_hash_table_insert(counts, g_strdup(identity), GINT_TO_POINTER(count + change));
    return count;
}

static GHashTable *count_stored_runs(const Batch *batch, GError **error)
{
    g_autoptr(History) stored =
        contents_read(batch->store, batch->known, LAYOUT_RUNS, HISTORY_ALL, error);
    if (!stored)
        return NULL;
    GHashTable *counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < stored->runs->len; i++) {
        g_autofree char *identity = identity_of(stored->runs->pdata[i]);
        tally(counts, identity, 1);
    }
    return counts;
}

/* From each second in which files were stored to the last microsecond of it that is taken. */
static GHashTable *taken_seconds(const GPtrArray *files)
{
    GHashTable *taken = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) runs = layout_select(files, LAYOUT_RUNS);
    for (guint i = 0; i < runs->len; i++) {
        gint64 moment = layout_moment(((const GitFile *)runs->pdata[i])->path);
        if (moment != LAYOUT_NO_MOMENT)
            g_hash_table_insert(taken, GSIZE_TO_POINTER(moment / G_USEC_PER_SEC),
                                GSIZE_TO_POINTER(moment % G_USEC_PER_SEC));
    }
    return taken;
}

/* A run goes where its date puts it, after any others of that second. */
static gint64 moment_of(const Run *run, Batch *batch, GHashTable *taken)
{
    g_autoptr(GTimeZone) utc = g_time_zone_new_utc();
    g_autoptr(GDateTime) date =
        run->timestamp ? g_date_time_new_from_iso8601(run->timestamp, utc) : NULL;
    gint64 second = date ? g_date_time_to_unix(date) : -1;
    if (second < 0 || second >= g_get_real_time() / G_USEC_PER_SEC)
        return batch_next_moment(batch);
    size_t last_taken = GPOINTER_TO_SIZE(g_hash_table_lookup(taken, GSIZE_TO_POINTER(second)));
    return second * G_USEC_PER_SEC + (gint64)last_taken + 1;
}

bool history_import(HistoryStore *store, const History *imported, size_t *added, GError **error)
{
    g_autoptr(Batch) batch = batch_new(store, HISTORY_ALL, error);
    g_autoptr(GHashTable) stored = batch ? count_stored_runs(batch, error) : NULL;
    if (!stored)
        return false;
    g_autoptr(GHashTable) taken = taken_seconds(batch->known);
    gint64 previous = LAYOUT_NO_MOMENT;
    *added = 0;
    for (guint i = 0; i < imported->runs->len; i++) {
        const Run *run = imported->runs->pdata[i];
        g_autofree char *contents = contents_of_run(run);
        g_autofree char *identity = identity_once_stored(contents, error);
        if (!identity)
            return false;
        if (tally(stored, identity, -1) > 0)
            continue;
        /* The file's order is its ancestry, whatever its dates say. */
        gint64 moment = moment_of(run, batch, taken);
        previous = MAX(moment, previous + 1);
        batch_add_run(batch, run, g_steal_pointer(&contents), previous, BATCH_ALWAYS);
        ++*added;
    }
    for (guint i = 0; i < imported->acceptances->len; i++)
        batch_add_acceptance(batch, imported->acceptances->pdata[i], BATCH_UNLESS_KNOWN);
    g_autofree char *message = g_strdup_printf("Import %zu run%s\n", *added, text_plural(*added));
    return batch_commit(batch, message, error);
}
