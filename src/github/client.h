/* GitHub's REST API: redirects, pages, rate limits and retries, all within the context's patience.
 *
 * A `path` follows /repos/OWNER/NAME, and the caller percent-encodes its parameters. The caller
 * owns the JSON that comes back. NULL means failure, with a message that never holds the token. */
#pragma once

#include "github/context.h"
#include "util/json.h"

#define GITHUB_ERROR (github_error_quark())
GQuark github_error_quark(void);

typedef enum {
    GITHUB_ERROR_FAILED,
    GITHUB_ERROR_FORBIDDEN, /* this token may not do that */
    GITHUB_ERROR_NOT_FOUND,
    GITHUB_ERROR_PASSING,   /* nothing was done, and a later try may work */
    GITHUB_ERROR_AMBIGUOUS, /* a later try may work, but this one may have, too */
} GithubError;

typedef struct GithubClient GithubClient;

/* Fails without a token or a repository. `context` must outlive the client. */
GithubClient *github_client_new(const GithubContext *context, GError **error);
void github_client_free(GithubClient *client);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GithubClient, github_client_free)

/* A request that does no harm if it arrives twice. `body` may be NULL. */
json_t *github_call(GithubClient *client, const char *method, const char *path, const json_t *body,
                    GError **error);

/* The items of every page, as one array. `key` names the member of a page that holds them, or is
 * NULL where the page is itself an array. */
json_t *github_list(GithubClient *client, const char *path, const char *key, GError **error);

/* Where to see whether a creation took effect: among what github_list() gives for `path` and
 * `key`, as an item whose member `identity` equals the request's. */
typedef struct {
    const char *path, *key, *identity;
    bool doubt_unnamed; /* an item that lacks that member may be the one */
} GithubReceipt;

/* A POST that takes effect at most once: it is sent again only when known not to have landed. */
json_t *github_create(GithubClient *client, const char *path, const json_t *body,
                      const GithubReceipt *receipt, GError **error);

/* The login of the person whose token this is; the caller frees it. Apps' tokens cannot ask. */
char *github_token_owner(GithubClient *client, GError **error);
