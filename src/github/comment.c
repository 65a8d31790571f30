#include "github/comment.h"

#include "github/payload.h"

enum { MARKER_DIGITS = 16 };

typedef struct {
    GithubClient *client;
    const StickyComment *wanted;
    const char *path;   /* of the pull request's comments */
    const char *marker; /* hidden; how the comment starts */
    const json_t *body;
} Thread;

/* The comments by `login` that start with the marker, oldest first. Anybody can paste a marker. */
static json_t *list_ours(const Thread *thread, const char *login, GError **error)
{
    g_autoptr(json_t) all = github_list(thread->client, thread->path, NULL, error);
    if (!all)
        return NULL;
    json_t *ours = json_array();
    for (size_t i = 0; i < json_array_size(all); i++) {
        json_t *comment = json_array_get(all, i);
        const char *text = payload_text(comment, "body");
        const char *author = payload_text(comment, "user.login");
        if (text && author && g_str_has_prefix(text, thread->marker) &&
            g_ascii_strcasecmp(author, login) == 0)
            json_array_append(ours, comment);
    }
    return ours;
}

static bool change(const Thread *thread, const json_t *comment, const char *method,
                   const json_t *body, GError **error)
{
    g_autofree char *path =
        g_strdup_printf("/issues/comments/%" G_GINT64_FORMAT, payload_id(comment, "id"));
    g_autoptr(json_t) answer = github_call(thread->client, method, path, body, error);
    return answer != NULL;
}

/* Puts the text in the oldest of `ours`, and removes the rest. */
static bool keep_oldest(const Thread *thread, const json_t *ours, GError **error)
{
    const json_t *oldest = json_array_get(ours, 0);
    if (!json_equal(payload_at(oldest, "body"), payload_at(thread->body, "body")) &&
        !change(thread, oldest, "PATCH", thread->body, error))
        return false;
    /* Another job may be removing the same ones; whatever stays goes next time. */
    for (size_t i = 1; i < json_array_size(ours); i++)
        change(thread, json_array_get(ours, i), "DELETE", NULL, NULL);
    return true;
}

static bool create(const Thread *thread, GError **error)
{
    GithubReceipt receipt = { .path = thread->path, .identity = "body" };
    g_autoptr(json_t) created =
        github_create(thread->client, thread->path, thread->body, &receipt, error);
    if (!created)
        return false;
    /* Two jobs can both find no comment. And only now is it certain whom the token acts as. */
    const char *login = payload_text(created, "user.login");
    g_autoptr(json_t) ours = list_ours(thread, login ? login : thread->wanted->login, NULL);
    return json_array_size(ours) < 2 || keep_oldest(thread, ours, error);
}

/* A slow job must not overwrite the verdict on a newer commit. In doubt, the comment is written. */
static bool head_has_moved(const Thread *thread)
{
    if (!thread->wanted->head)
        return false;
    g_autofree char *path = g_strdup_printf("/pulls/%" G_GINT64_FORMAT, thread->wanted->pull);
    g_autoptr(json_t) pull = github_call(thread->client, "GET", path, NULL, NULL);
    const char *head = payload_commit(pull, "head.sha");
    return head && !g_str_equal(head, thread->wanted->head);
}

static bool put(const Thread *thread, GError **error)
{
    g_autoptr(json_t) ours = list_ours(thread, thread->wanted->login, error);
    if (!ours)
        return false;
    bool exists = json_array_size(ours) > 0;
    if (!(exists || thread->wanted->create) || head_has_moved(thread))
        return true;
    if (!exists)
        return create(thread, error);

    g_autoptr(GError) problem = NULL;
    if (keep_oldest(thread, ours, &problem))
        return true;
    if (g_error_matches(problem, GITHUB_ERROR, GITHUB_ERROR_NOT_FOUND)) /* deleted meanwhile */
        return !thread->wanted->create || create(thread, error);
    g_propagate_error(error, g_steal_pointer(&problem));
    return false;
}

bool github_put_comment(GithubClient *client, const StickyComment *comment, GError **error)
{
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, comment->key, -1);
    g_autofree char *marker = g_strdup_printf("<!-- benchgate:%.*s -->", MARKER_DIGITS, digest);
    g_autofree char *path = g_strdup_printf("/issues/%" G_GINT64_FORMAT "/comments", comment->pull);
    /* With no space at its end to be trimmed, the text comes back exactly as it was sent. */
    g_autofree char *text = g_strchomp(g_strconcat(marker, "\n", comment->text, NULL));
    g_autoptr(json_t) body = json_pack("{so}", "body", json_text(text));
    Thread thread = {
        .client = client, .wanted = comment, .path = path, .marker = marker, .body = body
    };
    return put(&thread, error);
}
