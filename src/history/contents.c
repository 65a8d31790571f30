#include "history/contents.h"

#include <string.h>

#include "git/transfer.h"
#include "history/layout.h"
#include "model/run_json.h"
#include "util/error.h"
#include "util/limits.h"

enum { ACCEPTANCE_VERSION = 1 };

/* Neither is set for a file that could not be read. */
typedef struct {
    Run *run;
    Acceptance *acceptance;
} Document;

static void document_free(Document *document)
{
    run_free(document->run);
    acceptance_free(document->acceptance);
    g_free(document);
}

GHashTable *contents_table_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)document_free);
}

static char *key_of(const GitFile *file)
{
    return g_strconcat(file->id, file->path, NULL);
}

static const Document *find_document(const HistoryStore *store, const GitFile *file)
{
    g_autofree char *key = key_of(file);
    return g_hash_table_lookup(store->documents, key);
}

const Run *contents_run(const HistoryStore *store, const GitFile *file)
{
    const Document *document = find_document(store, file);
    return document ? document->run : NULL;
}

char *contents_of_run(const Run *run)
{
    g_autoptr(json_t) object = run_to_json(run);
    return json_to_text(object, false);
}

char *contents_of_acceptance(const Acceptance *acceptance)
{
    g_autoptr(json_t) object = json_pack("{si}", "version", ACCEPTANCE_VERSION);
    json_object_update_new(object, acceptance_to_json(acceptance));
    return json_to_text(object, true);
}

static Acceptance *parse_acceptance(const char *text, const char *name, GError **error)
{
    g_autoptr(json_t) object = json_parse(text, strlen(text), name, error);
    if (!object)
        return NULL;
    Acceptance *acceptance = acceptance_from_json(object, error);
    if (!acceptance)
        error_prefix(error, "%s: ", name);
    return acceptance;
}

typedef struct {
    HistoryStore *store;
    GPtrArray *files;
} Reading;

static void keep_document(size_t index, const GitObject *object, void *data)
{
    const Reading *reading = data;
    const GitFile *file = reading->files->pdata[index];
    Document *document = g_new0(Document, 1);
    g_autoptr(GError) fault = NULL;
    g_autofree char *text = g_strndup(object->text, object->length);
    if (!text)
        error_set(&fault, "%s: %s", file->path,
                  object->id ? "it is larger than the limit on files" : "git has lost its content");
    else if (g_str_has_prefix(file->path, LAYOUT_RUNS))
        document->run = run_from_json_text(text, file->path, &fault);
    else
        document->acceptance = parse_acceptance(text, file->path, &fault);
    if (fault)
        branch_warn(reading->store, "skipped a file on the '%s' branch: %s", reading->store->branch,
                    fault->message);
    g_hash_table_insert(reading->store->documents, key_of(file), document);
}

static bool read_new_documents(HistoryStore *store, const GPtrArray *files, HistoryReach reach,
                               GError **error)
{
    g_autoptr(GPtrArray) unread = g_ptr_array_new();
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    for (guint i = 0; i < files->len; i++) {
        GitFile *file = files->pdata[i];
        if (!find_document(store, file)) {
            g_ptr_array_add(unread, file);
            g_ptr_array_add(ids, file->id);
        }
    }
    const char *remote = store->tips[TIP_REMOTE];
    if (remote && !git_fetch_blobs(store->git, remote, reach == HISTORY_ALL, ids, error))
        return false;
    return git_read_objects(store->git, ids, LIMIT_FILE_BYTES, keep_document,
                            &(Reading){ .store = store, .files = unread }, error);
}

History *contents_read(HistoryStore *store, const GPtrArray *files, const char *folder,
                       HistoryReach reach, GError **error)
{
    g_autoptr(GPtrArray) wanted = layout_select(files, folder);
    g_ptr_array_extend_and_steal(wanted, layout_select(files, LAYOUT_ACCEPTANCES));
    if (!read_new_documents(store, wanted, reach, error)) {
        error_prefix(error, "cannot read the '%s' branch: ", store->branch);
        return NULL;
    }
    History *history = g_new(History, 1);
    *history = (History){ .runs = g_ptr_array_new(), .acceptances = g_ptr_array_new() };
    for (guint i = 0; i < wanted->len; i++) {
        const Document *document = find_document(store, wanted->pdata[i]);
        if (document->run)
            g_ptr_array_add(history->runs, document->run);
        if (document->acceptance)
            g_ptr_array_add(history->acceptances, document->acceptance);
    }
    return history;
}
