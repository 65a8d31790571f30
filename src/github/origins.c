#include "github/origins.h"

#include "git/ancestry.h"
#include "github/payload.h"
#include "github/pulls.h"

enum {
    MOST_COMMITS_ASKED_ABOUT = 50, /* each costs a request, of a thousand an hour */
    MOST_COMMITS_LISTED = 250,     /* where the API's list of a pull request's commits stops */
};

typedef struct {
    GithubClient *client;
    const Git *git;   /* or NULL */
    const char *base; /* trunk before the merge, or NULL */
    GPtrArray *commits;
} Search;

static void commit_free(GithubCommit *commit)
{
    g_free(commit->id);
    g_free(commit->author);
    g_free(commit->message);
    g_free(commit);
}

static void add_commit(const Search *search, const char *id, const char *author,
                       const char *message)
{
    GithubCommit *commit = g_new0(GithubCommit, 1);
    commit->id = g_strdup(id);
    commit->author = g_strdup(author);
    commit->message = g_strdup(message ? message : "");
    g_ptr_array_add(search->commits, commit);
}

/* GitHub keeps a pull request's head fetchable after its branch is gone. */
static bool add_from_git(const Search *search, gint64 number)
{
    if (!search->git)
        return false;
    g_autofree char *path = g_strdup_printf("/pulls/%" G_GINT64_FORMAT, number);
    g_autoptr(json_t) pull = github_call(search->client, "GET", path, NULL, NULL);
    const char *base = search->base ? search->base : payload_commit(pull, "base.sha");
    const char *head = payload_commit(pull, "head.sha");
    g_autoptr(GPtrArray) commits =
        base && head ? git_commits_between(search->git, base, head, NULL) : NULL;
    for (guint i = 0; commits && i < commits->len; i++) {
        const GitCommit *commit = commits->pdata[i];
        add_commit(search, commit->id, commit->author, commit->message);
    }
    return commits != NULL;
}

static bool add_commits_of(const Search *search, gint64 pull, GError **error)
{
    g_autofree char *path = g_strdup_printf("/pulls/%" G_GINT64_FORMAT "/commits", pull);
    g_autoptr(json_t) items = github_list(search->client, path, NULL, error);
    if ((!items || json_array_size(items) >= MOST_COMMITS_LISTED) && add_from_git(search, pull)) {
        g_clear_error(error);
        return true;
    }
    for (size_t i = 0; i < json_array_size(items); i++) {
        const json_t *item = json_array_get(items, i);
        add_commit(search, payload_commit(item, "sha"), payload_text(item, "commit.author.name"),
                   payload_text(item, "commit.message"));
    }
    return items != NULL;
}

static bool add_merged(const Search *search, const char *const *ids, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    for (size_t i = 0; ids[i] && i < MOST_COMMITS_ASKED_ABOUT; i++) {
        g_autoptr(json_t) pulls = github_merged_pulls(search->client, ids[i], error);
        if (!pulls)
            return false;
        for (size_t j = 0; j < json_array_size(pulls); j++) {
            gint64 pull = payload_id(json_array_get(pulls, j), "number");
            if (g_hash_table_add(seen, g_memdup2(&pull, sizeof pull)) &&
                !add_commits_of(search, pull, error))
                return false;
        }
    }
    return true;
}

GPtrArray *github_original_commits(const GithubContext *context, const Git *git,
                                   const char *const *ids, GPtrArray *warnings)
{
    GPtrArray *commits = g_ptr_array_new_with_free_func((GDestroyNotify)commit_free);
    bool queued = context->event == GITHUB_EVENT_MERGE_GROUP && context->pull;
    if (!context->trunk && !queued)
        return commits;

    g_autoptr(GError) error = NULL;
    g_autoptr(GithubClient) client = github_client_new(context, &error);
    Search search = { .client = client, .git = git, .base = context->base, .commits = commits };
    const char *own[] = { context->commit, NULL };
    if (client && queued)
        add_commits_of(&search, context->pull, &error);
    else if (client)
        add_merged(&search, ids ? ids : own, &error);
    if (error)
        g_ptr_array_add(warnings,
                        g_strconcat("could not look for Perf-Accept in the pull request: ",
                                    error->message, NULL));
    return commits;
}
