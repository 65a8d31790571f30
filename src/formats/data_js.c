#include "formats/data_js.h"

#include <math.h>
#include <string.h>

#include "formats/data_js_tools.h"
#include "formats/documents.h"
#include "formats/lines.h"
#include "util/error.h"
#include "util/limits.h"
#include "util/timestamp.h"

#define VARIABLE "window.BENCHMARK_DATA"
#define JSON_SPACE " \t\r\n"

enum { MS_PER_SECOND = 1000 };

/* What one suite recorded at one time. */
typedef struct {
    Run *run;
    const char *suite;    /* interned */
    const char *occasion; /* interned: the commit, and how often the suite had measured it */
    double date_ms;
} Entry;

static void entry_clear(void *entry)
{
    run_free(((Entry *)entry)->run);
}

bool data_js_recognises(const char *text)
{
    text += strspn(text, JSON_SPACE);
    if (*text != '{')
        return lines_after(text, VARIABLE);
    text += 1 + strspn(text + 1, JSON_SPACE);
    return lines_after(text, "\"lastUpdate\"") || lines_after(text, "\"repoUrl\"") ||
           lines_after(text, "\"entries\"");
}

static void describe_commit(Run *run, const json_t *object, double date_ms, GError **error)
{
    const json_t *commit = json_get_object(object, "commit", error);
    const char *message = json_get_text(commit, "message", error);
    run->imported = true;
    run->commit = g_strdup(json_require_text(commit, "id", error));
    if (message && strcspn(message, "\r\n") > 0)
        run->subject = g_strndup(message, strcspn(message, "\r\n"));
    if (date_ms >= 0 && date_ms < (double)G_MAXINT64)
        run->timestamp = timestamp_from_unix((gint64)(date_ms / MS_PER_SECOND));
    if (!run->timestamp && !*error)
        error_set(error, "'date' must be a time in milliseconds since 1970");
}

static bool read_suite(GArray *entries, const char *suite, const json_t *objects, Better better,
                       GError **error)
{
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < json_array_size(objects); i++) {
        const json_t *object = json_array_get(objects, i);
        g_autoptr(Run) run = data_js_read_benches(object, better, error);
        double date_ms = json_get_number(object, "date", NAN, error);
        if (run)
            describe_commit(run, object, date_ms, error);
        if (!run || *error)
            return error_prefix(error, "'%s'[%zu]: ", suite, i);
        if (run->benchmarks->len == 0)
            continue;

        const char *commit = g_intern_string(run->commit);
        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, commit)) + 1;
        g_hash_table_insert(counts, (void *)commit, GUINT_TO_POINTER(count));
        g_autofree char *occasion = g_strdup_printf("%u %s", count, commit);
        Entry entry = { g_steal_pointer(&run), suite, g_intern_string(occasion), date_ms };
        g_array_append_val(entries, entry);
    }
    return true;
}

/* Returns the set of suites that share a benchmark's name with another on some occasion. */
static GHashTable *find_rival_suites(const GArray *entries)
{
    GHashTable *rivals = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) owners = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);
        for (guint j = 0; j < entry->run->benchmarks->len; j++) {
            const Benchmark *benchmark = entry->run->benchmarks->pdata[j];
            char *key = g_strdup_printf("%p %p", (void *)entry->occasion, (void *)benchmark->name);
            void *owner = g_hash_table_lookup(owners, key);
            if (owner) {
                g_hash_table_add(rivals, owner);
                g_hash_table_add(rivals, (void *)entry->suite);
            }
            g_hash_table_insert(owners, key, (void *)entry->suite);
        }
    }
    return rivals;
}

static int compare_dates(const void *entry, const void *other)
{
    double difference = ((const Entry *)entry)->date_ms - ((const Entry *)other)->date_ms;
    return (difference > 0) - (difference < 0);
}

/* Takes the runs, or their benchmarks, out of `entries`. */
static History *merge_entries(GArray *entries)
{
    g_array_sort(entries, compare_dates);
    g_autoptr(GHashTable) rivals = find_rival_suites(entries);
    g_autoptr(GHashTable) runs = g_hash_table_new(NULL, NULL);
    History *history = history_new();
    for (guint i = 0; i < entries->len; i++) {
        Entry *entry = &g_array_index(entries, Entry, i);
        bool apart = g_hash_table_contains(rivals, entry->suite);
        Run *shared = apart ? NULL : g_hash_table_lookup(runs, entry->occasion);
        if (shared) {
            for (guint j = 0; j < entry->run->benchmarks->len; j++)
                g_ptr_array_add(shared->benchmarks,
                                g_steal_pointer(&entry->run->benchmarks->pdata[j]));
            continue;
        }
        if (apart)
            entry->run->testbed = *entry->suite ? entry->suite : g_intern_static_string("unnamed");
        else
            g_hash_table_insert(runs, (void *)entry->occasion, entry->run);
        g_ptr_array_add(history->runs, g_steal_pointer(&entry->run));
    }
    return history;
}

static History *read_document(const json_t *documents, Better better, GError **error)
{
    json_t *suites = json_object_get(json_array_get(documents, 0), "entries");
    if (json_array_size(documents) != 1 || !json_is_object(suites)) {
        error_set(error, "expected one object, with the suites under 'entries'");
        return NULL;
    }
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    g_array_set_clear_func(entries, entry_clear);
    for (void *at = json_object_iter(suites); at; at = json_object_iter_next(suites, at)) {
        const char *suite = g_intern_string(json_object_iter_key(at));
        const json_t *objects = json_get_array(suites, suite, error);
        if (*error || !read_suite(entries, suite, objects, better, error))
            return NULL;
    }
    g_autoptr(History) history = merge_entries(entries);
    for (guint i = 0; i < history->runs->len; i++) {
        if (((Run *)history->runs->pdata[i])->benchmarks->len > LIMIT_BENCHMARKS) {
            error_set(error, "more benchmarks than the limit of %d", LIMIT_BENCHMARKS);
            return NULL;
        }
    }
    return g_steal_pointer(&history);
}

History *data_js_read(char *text, const char *name, Better better, GError **error)
{
    /* Blanking the assignment, rather than skipping it, keeps line numbers true. */
    char *start = text + strspn(text, JSON_SPACE);
    const char *value = lines_after(lines_after(start, VARIABLE), "=");
    if (value)
        memset(start, ' ', value - start);
    g_autoptr(json_t) documents = documents_parse(text, name, error);
    if (!documents)
        return NULL;
    History *history = read_document(documents, better, error);
    if (!history)
        error_prefix(error, "%s: ", name);
    return history;
}
