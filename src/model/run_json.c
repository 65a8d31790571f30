#include "model/run_json.h"

#include <math.h>

#include "model/benchmark_json.h"
#include "util/error.h"
#include "util/limits.h"

/* Version 2 is taken by Gruel's later layout, so benchgate's next would be 3. */
enum { WRITTEN_VERSION = 1, NEWEST_READABLE_VERSION = 2 };

static bool check_version(const json_t *object, GError **error)
{
    double version = json_get_number(object, "version", WRITTEN_VERSION, error);
    if (*error)
        return false;
    return version <= NEWEST_READABLE_VERSION ||
           error_set(error, "format version %g is newer than this benchgate reads; upgrade it",
                     version);
}

json_t *acceptance_to_json(const Acceptance *acceptance)
{
    json_t *object = json_object();
    json_put_text(object, "benchmark", acceptance->benchmark);
    json_put_text(object, "testbed", acceptance->testbed);
    json_put_text(object, "commit", acceptance->commit);
    json_put_text(object, "reason", acceptance->reason);
    json_put_text(object, "author", acceptance->author);
    json_put_text(object, "timestamp", acceptance->timestamp);
    return object;
}

Acceptance *acceptance_from_json(const json_t *object, GError **error)
{
    if (!check_version(object, error))
        return NULL;
    g_autoptr(Acceptance) acceptance = g_new0(Acceptance, 1);
    acceptance->benchmark = g_strdup(json_get_text(object, "benchmark", error));
    acceptance->testbed = g_strdup(json_get_text(object, "testbed", error));
    acceptance->commit = g_strdup(json_get_text(object, "commit", error));
    acceptance->reason = g_strdup(json_require_text(object, "reason", error));
    acceptance->author = g_strdup(json_get_text(object, "author", error));
    acceptance->timestamp = g_strdup(json_get_text(object, "timestamp", error));
    return *error ? NULL : g_steal_pointer(&acceptance);
}

json_t *failure_to_json(const Failure *failure)
{
    json_t *object = json_object();
    json_put_text(object, "name", failure->name);
    json_put_text(object, "cause", failure->cause);
    json_put_text(object, "command", failure->command);
    json_put_text(object, "output", failure->output);
    json_put_number(object, "line", failure->line ? failure->line : NAN);
    return object;
}

Failure *failure_from_json(const json_t *object, GError **error)
{
    const char *name = json_require_text(object, "name", error);
    Failure *failure = failure_new(name, json_require_text(object, "cause", error));
    failure->command = g_strdup(json_get_text(object, "command", error));
    failure->output = g_strdup(json_get_text(object, "output", error));
    failure->line = json_get_count(object, "line", G_MAXINT, error);
    if (*error)
        g_clear_pointer(&failure, failure_free);
    return failure;
}

json_t *run_to_json(const Run *run)
{
    json_t *object = json_pack("{si}", "version", WRITTEN_VERSION);
    json_put_text(object, "timestamp", run->timestamp);
    json_put_text(object, "commit", run->commit);
    json_put_text(object, "subject", run->subject);
    json_t *host = json_object();
    json_put_text(host, "os", run->os);
    json_put_text(host, "arch", run->arch);
    json_put_text(host, "cpu", run->cpu);
    json_object_set_new(object, "host", host);
    json_put_text(object, "testbed", run->testbed);
    json_object_set_new(object, "dirty", json_boolean(run->dirty));
    if (run->imported)
        json_object_set_new(object, "imported", json_true());
    if (run->partial)
        json_object_set_new(object, "partial", json_true());
    if (run->shard_count)
        json_object_set_new(object, "shard",
                            json_pack("{si si}", "index", run->shard, "count", run->shard_count));
    json_put_list(object, "benchmarks", run->benchmarks, (JsonWriter)benchmark_to_json);
    if (run->failures->len)
        json_put_list(object, "failures", run->failures, (JsonWriter)failure_to_json);
    if (run->acceptances->len)
        json_put_list(object, "acceptances", run->acceptances, (JsonWriter)acceptance_to_json);
    return object;
}

static const char *read_label(const json_t *object, const char *key, GError **error)
{
    const char *text = json_get_text(object, key, error);
    return text && *text ? text : NULL;
}

static bool check_names_are_distinct(const Run *run, GError **error)
{
    g_autoptr(GHashTable) index = run_index(run);
    for (guint i = 0; i < run->benchmarks->len; i++) {
        const Benchmark *benchmark = run->benchmarks->pdata[i];
        if (g_hash_table_lookup(index, benchmark->name) != benchmark)
            return error_set(error, "two benchmarks are named '%s'", benchmark->name);
    }
    return true;
}

static bool read_run(Run *run, const json_t *object, GError **error)
{
    if (!check_version(object, error))
        return false;
    if (!json_is_array(json_object_get(object, "benchmarks")))
        return error_set(error, "a run needs a 'benchmarks' array");
    run->timestamp = g_strdup(read_label(object, "timestamp", error));
    run->commit = g_strdup(read_label(object, "commit", error));
    run->subject = g_strdup(read_label(object, "subject", error));
    run->testbed = g_intern_string(read_label(object, "testbed", error));
    run->dirty = json_get_flag(object, "dirty", false, error);
    run->imported = json_get_flag(object, "imported", false, error);
    run->partial = json_get_flag(object, "partial", false, error);

    const json_t *host = json_get_object(object, "host", error);
    run->os = g_intern_string(read_label(host, "os", error));
    run->arch = g_intern_string(read_label(host, "arch", error));
    run->cpu = g_intern_string(read_label(host, "cpu", error));

    const json_t *shard = json_get_object(object, "shard", error);
    run->shard_count = json_get_count(shard, "count", LIMIT_BENCHMARKS, error);
    run->shard = json_get_count(shard, "index", run->shard_count, error);

    return json_get_list(object, "benchmarks", LIMIT_BENCHMARKS, (JsonReader)benchmark_from_json,
                         run->benchmarks, error) &&
           json_get_list(object, "failures", LIMIT_BENCHMARKS, (JsonReader)failure_from_json,
                         run->failures, error) &&
           json_get_list(object, "acceptances", LIMIT_BENCHMARKS, (JsonReader)acceptance_from_json,
                         run->acceptances, error) &&
           check_names_are_distinct(run, error);
}

Run *run_from_json(const json_t *object, GError **error)
{
    g_autoptr(Run) run = run_new();
    return read_run(run, object, error) ? g_steal_pointer(&run) : NULL;
}

static bool add_benchmark(const json_t *item, size_t index, void *benchmarks, GError **error)
{
    if (index == LIMIT_BENCHMARKS)
        return error_set(error, "more benchmarks than the limit of %d", LIMIT_BENCHMARKS);
    Benchmark *benchmark = benchmark_from_json(item, error);
    if (!benchmark)
        return error_prefix(error, "benchmarks[%zu]: ", index);
    g_ptr_array_add(benchmarks, benchmark);
    return true;
}

Run *run_from_json_text(const char *text, const char *name, GError **error)
{
    g_autoptr(Run) run = run_new();
    g_autoptr(json_t) rest =
        json_parse_streaming(text, name, "benchmarks", add_benchmark, run->benchmarks, error);
    if (!rest)
        return NULL;
    if (!read_run(run, rest, error)) {
        error_prefix(error, "%s: ", name);
        return NULL;
    }
    return g_steal_pointer(&run);
}

typedef struct {
    const GPtrArray *items;
    JsonWriter write;
    char **lines;
    int next; /* the first item that no thread has taken */
} Printing;

/* One element at a time, since a large history's whole tree would take ten times its text. */
static void *print_lines(void *data)
{
    Printing *printing = data;
    for (guint i; (i = g_atomic_int_add(&printing->next, 1)) < printing->items->len;) {
        g_autoptr(json_t) item = printing->write(printing->items->pdata[i]);
        printing->lines[i] = g_strchomp(json_to_text(item, false));
    }
    return NULL;
}

/* jansson prints about as slowly as it parses, so two threads share the work. */
static void append_array(GString *text, const char *key, const GPtrArray *items, JsonWriter write)
{
    g_autofree char **lines = g_new(char *, items->len);
    Printing printing = { .items = items, .write = write, .lines = lines };
    GThread *helper = g_thread_new("print", print_lines, &printing);
    print_lines(&printing);
    g_thread_join(helper);

    g_string_append_printf(text, ", \"%s\": [\n", key);
    for (guint i = 0; i < items->len; i++) {
        g_autofree char *line = lines[i];
        g_string_append(text, line);
        g_string_append(text, i + 1 < items->len ? ",\n" : "\n");
    }
    g_string_append_c(text, ']');
}

char *history_to_json_text(const History *history)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "{\"version\": %d", WRITTEN_VERSION);
    append_array(text, "runs", history->runs, (JsonWriter)run_to_json);
    if (history->acceptances->len)
        append_array(text, "acceptances", history->acceptances, (JsonWriter)acceptance_to_json);
    return g_string_free(g_string_append(text, "}\n"), FALSE);
}

static bool add_run(const json_t *item, size_t index, void *runs, GError **error)
{
    Run *run = run_from_json(item, error);
    if (!run)
        return error_prefix(error, "runs[%zu]: ", index);
    g_ptr_array_add(runs, run);
    return true;
}

static bool read_history_rest(History *history, const json_t *rest, GError **error)
{
    if (!check_version(rest, error))
        return false;
    if (!json_is_array(json_object_get(rest, "runs")))
        return error_set(error, "a history needs a 'runs' array");
    return json_get_list(rest, "acceptances", G_MAXINT, (JsonReader)acceptance_from_json,
                         history->acceptances, error);
}

History *history_from_json_text(const char *text, const char *name, GError **error)
{
    g_autoptr(History) history = history_new();
    g_autoptr(json_t) rest =
        json_parse_streaming(text, name, "runs", add_run, history->runs, error);
    if (!rest)
        return NULL;
    if (!read_history_rest(history, rest, error)) {
        error_prefix(error, "%s: ", name);
        return NULL;
    }
    return g_steal_pointer(&history);
}
