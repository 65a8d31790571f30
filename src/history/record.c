#include "history/batch.h"
#include "history/contents.h"
#include "util/text.h"

static bool record(HistoryStore *store, const Run *run, BatchCondition condition, GError **error)
{
    g_autoptr(Batch) batch = batch_new(store, HISTORY_KEPT, error);
    if (!batch)
        return false;
    batch_add_run(batch, run, contents_of_run(run), batch_next_moment(batch), condition);
    /* Another tool's file may put anything in `commit`, and GitHub acts on commit messages. */
    bool named = run->commit && g_regex_match_simple("^[0-9a-f]+\\z", run->commit, G_REGEX_RAW, 0);
    g_autofree char *message =
        g_strdup_printf("Record a run%s%.12s\n", named ? " of " : "", named ? run->commit : "");
    return batch_commit(batch, message, error);
}

bool history_record(HistoryStore *store, const Run *run, GError **error)
{
    return record(store, run, BATCH_ALWAYS, error);
}

bool history_record_once(HistoryStore *store, const Run *run, GError **error)
{
    return record(store, run, BATCH_UNLESS_KNOWN, error);
}

bool history_accept(HistoryStore *store, const GPtrArray *acceptances, GError **error)
{
    g_autoptr(Batch) batch = batch_new(store, HISTORY_KEPT, error);
    if (!batch)
        return false;
    for (guint i = 0; i < acceptances->len; i++)
        batch_add_acceptance(batch, acceptances->pdata[i], BATCH_ALWAYS);
    g_autofree char *message =
        g_strdup_printf("Accept %u slowdown%s\n", acceptances->len, text_plural(acceptances->len));
    return batch_commit(batch, message, error);
}
