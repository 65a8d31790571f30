#include "github/client.h"

#include <math.h>
#include <string.h>

#include "github/payload.h"
#include "github/response.h"
#include "util/interrupt.h"
#include "util/text.h"

enum {
    MOST_TRIES = 4,
    MOST_REDIRECTS = 5,
    MOST_PAGES = 100,
    REQUEST_TIMEOUT_S = 12, /* GitHub itself gives up after 10 */
    LONGEST_MESSAGE_BYTES = 400,
};

static const double FIRST_BACKOFF_S = 0.5, NAP_S = 0.1;

/* Leaves time for one more try after a timeout. */
static const double TIMEOUT_SHARE_OF_PATIENCE = 0.4;

struct GithubClient {
    const GithubContext *context;
    Http *http;
    double patience_s; /* what is left of it; failed requests and waits use it up */
    double pause_s;    /* what GitHub asked for, and the next request has yet to wait */
};

typedef struct {
    const char *method, *url;
    const json_t *body;
    char **next_url; /* if not NULL, receives the address of the next page, or NULL */
} Request;

G_DEFINE_QUARK(github_error, github_error)

static double seconds(gint64 microseconds)
{
    return (double)microseconds / G_USEC_PER_SEC;
}

G_GNUC_PRINTF(2, 3) static void *fail(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error,
                      g_error_new_valist(GITHUB_ERROR, GITHUB_ERROR_FAILED, format, arguments));
    va_end(arguments);
    return NULL;
}

GithubClient *github_client_new(const GithubContext *context, GError **error)
{
    if (!context->token)
        return fail(error, "GITHUB_TOKEN is not set; give the step "
                           "'env: GITHUB_TOKEN: ${{ github.token }}'");
    if (strpbrk(context->token, "\r\n"))
        return fail(error, "GITHUB_TOKEN holds a line break");
    if (!context->repository)
        return fail(error, "GITHUB_REPOSITORY is not set");

    g_autofree char *authorization = g_strconcat("Authorization: Bearer ", context->token, NULL);
    const char *headers[] = {
        authorization,
        "Accept: application/vnd.github+json",
        "Content-Type: application/json",
        "X-GitHub-Api-Version: 2022-11-28",
        ("User-Agent: benchgate/" BENCHGATE_VERSION),
        "Expect:",
        NULL,
    };
    GithubClient *client = g_new0(GithubClient, 1);
    client->context = context;
    client->patience_s = context->patience_s;
    client->http =
        http_new(headers, MIN(REQUEST_TIMEOUT_S, context->patience_s * TIMEOUT_SHARE_OF_PATIENCE));
    return client;
}

void github_client_free(GithubClient *client)
{
    if (!client)
        return;
    http_free(client->http);
    g_free(client);
}

static char *repository_url(const GithubClient *client, const char *path)
{
    const GithubContext *context = client->context;
    return g_strconcat(context->api_url, "/repos/", context->repository, path, NULL);
}

/* Returns false, at once, if the wait is more than the client has patience for. */
static bool wait_for(GithubClient *client, double wait_s)
{
    if (wait_s >= client->patience_s)
        return false;
    client->patience_s -= wait_s;
    double end_s = seconds(g_get_monotonic_time()) + wait_s;
    while (seconds(g_get_monotonic_time()) < end_s && interrupt_check(NULL))
        g_usleep((gulong)(NAP_S * G_USEC_PER_SEC));
    return interrupt_check(NULL);
}

/* A rate limit holds for every request, not only for the one that met it. */
static bool wait_for_turn(GithubClient *client, GError **error)
{
    if (wait_for(client, client->pause_s)) {
        client->pause_s = 0;
        return true;
    }
    if (client->pause_s > 0)
        fail(error, "GitHub's rate limit asks for a wait of %.0f s, which is too long",
             client->pause_s);
    else
        fail(error, "GitHub has been failing for too long");
    return false;
}

/* libcurl would follow a redirect with another method and no body, or to another host. */
static HttpResponse *send_following(GithubClient *client, const Request *request, GError **error)
{
    g_autofree char *text = request->body ? json_to_text(request->body, false) : NULL;
    g_autofree char *body = text ? github_redact(client->context, text) : NULL;
    g_autofree char *url = g_strdup(request->url);
    for (int hop = 0; hop <= MOST_REDIRECTS; hop++) {
        g_autoptr(HttpResponse) response = http_send(client->http, request->method, url, body);
        const char *location = http_header(response, "location");
        if (!location || response->status / 100 != 3)
            return g_steal_pointer(&response);
        g_autofree char *from = g_steal_pointer(&url);
        url = http_resolve_same_origin(from, location);
        if (!url)
            return fail(error, "refused a redirect away from %s", client->context->api_url);
    }
    return fail(error, "too many redirects");
}

static bool read_next_url(const HttpResponse *response, const Request *request, GError **error)
{
    g_autofree char *link = http_next_link(response);
    *request->next_url = link ? http_resolve_same_origin(request->url, link) : NULL;
    if (link && !*request->next_url) {
        fail(error, "refused a next page on another server");
        return false;
    }
    return true;
}

/* A server's message can echo the request, token and all. */
static void make_printable(const GithubClient *client, GError *error)
{
    g_autofree char *redacted = github_redact(client->context, error->message);
    g_autofree char *line = text_one_line(redacted);
    g_free(error->message);
    error->message = text_shorten(line, LONGEST_MESSAGE_BYTES);
}

/* Gives up early if another failure like this one would overdraw it. */
static void lose_patience(GithubClient *client, double lost_s)
{
    double left_s = client->patience_s - lost_s;
    client->patience_s = left_s < lost_s ? 0 : left_s;
}

/* `error` is never NULL. */
static json_t *try_once(GithubClient *client, const Request *request, GError **error)
{
    if (!wait_for_turn(client, error))
        return NULL;
    gint64 start = g_get_monotonic_time();
    g_autoptr(HttpResponse) response = send_following(client, request, error);
    if (!response)
        return NULL;
    g_autoptr(json_t) answer = response_read(response, error);
    if (!answer) {
        make_printable(client, *error);
        lose_patience(client, seconds(g_get_monotonic_time() - start));
        client->pause_s = response_pause_s(response, seconds(g_get_real_time()));
        return NULL;
    }
    if (request->next_url && !read_next_url(response, request, error))
        return NULL;
    return g_steal_pointer(&answer);
}

static bool may_have_landed(const GError *problem)
{
    return g_error_matches(problem, GITHUB_ERROR, GITHUB_ERROR_AMBIGUOUS);
}

/* Decides whether try number `tries` is followed by another, and waits for it if so. */
static bool back_off(GithubClient *client, const GError *problem, int tries)
{
    bool may_pass =
        g_error_matches(problem, GITHUB_ERROR, GITHUB_ERROR_PASSING) || may_have_landed(problem);
    if (!may_pass || tries == MOST_TRIES)
        return false;
    return client->pause_s > 0 || wait_for(client, ldexp(FIRST_BACKOFF_S, tries - 1));
}

static json_t *try_repeatedly(GithubClient *client, const Request *request, GError **error)
{
    for (int tries = 1;; tries++) {
        g_autoptr(GError) problem = NULL;
        json_t *answer = try_once(client, request, &problem);
        if (answer)
            return answer;
        if (!back_off(client, problem, tries)) {
            g_propagate_error(error, g_steal_pointer(&problem));
            return NULL;
        }
    }
}

json_t *github_call(GithubClient *client, const char *method, const char *path, const json_t *body,
                    GError **error)
{
    g_autofree char *url = repository_url(client, path);
    return try_repeatedly(client, &(Request){ .method = method, .url = url, .body = body }, error);
}

json_t *github_list(GithubClient *client, const char *path, const char *key, GError **error)
{
    g_autoptr(json_t) items = json_array();
    g_autofree char *first = repository_url(client, path);
    g_autofree char *next = g_strconcat(first, strchr(path, '?') ? "&" : "?", "per_page=100", NULL);
    for (int pages = 0; next; pages++) {
        if (pages == MOST_PAGES)
            return fail(error, "the list has more than %d pages", MOST_PAGES);
        g_autofree char *url = g_steal_pointer(&next);
        Request request = { .method = "GET", .url = url, .next_url = &next };
        g_autoptr(json_t) page = try_repeatedly(client, &request, error);
        if (!page)
            return NULL;
        if (json_array_extend(items, key ? json_object_get(page, key) : page) != 0)
            return fail(error, "the answer is not a list");
    }
    return g_steal_pointer(&items);
}

/* Returns false if there is no telling whether `body` landed. If it did, sets `*landed`. */
static bool look_for(GithubClient *client, const json_t *body, const GithubReceipt *receipt,
                     json_t **landed)
{
    g_autoptr(json_t) items = github_list(client, receipt->path, receipt->key, NULL);
    g_autofree char *sent = github_redact(client->context, payload_text(body, receipt->identity));
    bool certain = items != NULL;
    for (size_t i = 0; i < json_array_size(items); i++) {
        json_t *item = json_array_get(items, i);
        if (g_strcmp0(payload_text(item, receipt->identity), sent) == 0) {
            *landed = json_incref(item);
            return true;
        }
        if (receipt->doubt_unnamed && !payload_at(item, receipt->identity))
            certain = false;
    }
    return certain;
}

json_t *github_create(GithubClient *client, const char *path, const json_t *body,
                      const GithubReceipt *receipt, GError **error)
{
    g_autofree char *url = repository_url(client, path);
    Request request = { .method = "POST", .url = url, .body = body };
    for (int tries = 1;; tries++) {
        g_autoptr(GError) problem = NULL;
        json_t *created = try_once(client, &request, &problem);
        if (created)
            return created;
        bool again = back_off(client, problem, tries);
        if (may_have_landed(problem) && !look_for(client, body, receipt, &created))
            again = false;
        if (created)
            return created;
        if (!again) {
            g_propagate_error(error, g_steal_pointer(&problem));
            return NULL;
        }
    }
}

char *github_token_owner(GithubClient *client, GError **error)
{
    g_autofree char *url = g_strconcat(client->context->api_url, "/user", NULL);
    g_autoptr(json_t) user =
        try_repeatedly(client, &(Request){ .method = "GET", .url = url }, error);
    if (user && !payload_text(user, "login"))
        return fail(error, "the answer names no user");
    return g_strdup(payload_text(user, "login"));
}
