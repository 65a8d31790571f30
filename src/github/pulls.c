#include "github/pulls.h"

#include "github/payload.h"

static bool was_merged(const json_t *pull, G_GNUC_UNUSED const GithubContext *context)
{
    /* Of a commit on the default branch GitHub lists only what merged it, unless it says otherwise.
     */
    const json_t *merged_at = payload_at(pull, "merged_at");
    return merged_at ? json_is_string(merged_at)
                     : g_strcmp0(payload_text(pull, "state"), "open") != 0;
}

static bool is_head_of_run(const json_t *pull, const GithubContext *context)
{
    return g_strcmp0(payload_commit(pull, "head.sha"), context->commit) == 0 &&
           payload_id(pull, "head.repo.id") == context->head_repository_id;
}

static json_t *list_where(GithubClient *client, const char *path,
                          bool (*wanted)(const json_t *pull, const GithubContext *context),
                          const GithubContext *context, GError **error)
{
    json_t *pulls = github_list(client, path, NULL, error);
    for (size_t i = json_array_size(pulls); i-- > 0;)
        if (!wanted(json_array_get(pulls, i), context))
            json_array_remove(pulls, i);
    return pulls;
}

json_t *github_merged_pulls(GithubClient *client, const char *commit, GError **error)
{
    g_autofree char *path = g_strdup_printf("/commits/%s/pulls", commit);
    return list_where(client, path, was_merged, NULL, error);
}

json_t *github_pulls_of_run(GithubClient *client, const GithubContext *context, GError **error)
{
    if (!context->head_label)
        return list_where(client, "/pulls?state=open", is_head_of_run, context, error);
    g_autofree char *label = g_uri_escape_string(context->head_label, NULL, false);
    g_autofree char *path = g_strconcat("/pulls?state=open&head=", label, NULL);
    return list_where(client, path, is_head_of_run, context, error);
}
