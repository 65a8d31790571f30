#include "github/response.h"

#include <string.h>

#include "github/client.h"
#include "github/payload.h"

enum {
    HTTP_OK = 200,
    HTTP_REDIRECTION = 300,
    HTTP_FORBIDDEN = 403,
    HTTP_NOT_FOUND = 404,
    HTTP_TOO_MANY_REQUESTS = 429,
    HTTP_SERVER_ERROR = 500,
};

enum { SHORTEST_PAUSE_S = 1, UNSTATED_PAUSE_S = 60 };

static bool quota_is_spent(const HttpResponse *response)
{
    return g_strcmp0(http_header(response, "x-ratelimit-remaining"), "0") == 0;
}

static bool is_rate_limit(const HttpResponse *response)
{
    if (response->status == HTTP_FORBIDDEN)
        return quota_is_spent(response) || http_header(response, "retry-after") ||
               strstr(response->body->str, "secondary rate");
    return response->status == HTTP_TOO_MANY_REQUESTS;
}

static double header_number(const HttpResponse *response, const char *name)
{
    const char *value = http_header(response, name);
    guint64 number = 0;
    return value && g_ascii_string_to_unsigned(value, 10, 0, G_MAXINT64, &number, NULL)
               ? (double)number
               : -1;
}

double response_pause_s(const HttpResponse *response, double now_s)
{
    double retry_after_s = header_number(response, "retry-after");
    if (!is_rate_limit(response))
        return response->status >= HTTP_SERVER_ERROR ? MAX(retry_after_s, 0) : 0;
    if (retry_after_s >= 0)
        return retry_after_s;
    double reset_s = header_number(response, "x-ratelimit-reset");
    if (quota_is_spent(response) && reset_s >= 0)
        return MAX(reset_s - now_s, SHORTEST_PAUSE_S);
    return UNSTATED_PAUSE_S;
}

static GithubError classify(const HttpResponse *response)
{
    if (is_rate_limit(response) || !response->sent)
        return GITHUB_ERROR_PASSING;
    if (response->status == HTTP_FORBIDDEN)
        return GITHUB_ERROR_FORBIDDEN;
    if (response->status == HTTP_NOT_FOUND)
        return GITHUB_ERROR_NOT_FOUND;
    if (response->status >= HTTP_REDIRECTION && response->status < HTTP_SERVER_ERROR)
        return GITHUB_ERROR_FAILED;
    return GITHUB_ERROR_AMBIGUOUS;
}

static char *describe(const HttpResponse *response, const json_t *body)
{
    if (response->problem)
        return g_strdup(response->problem);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "HTTP %ld", response->status);
    const char *details[] = {
        body ? payload_text(body, "message") : "the answer is not JSON",
        payload_text(json_array_get(payload_at(body, "errors"), 0), "message"),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(details); i++)
        if (details[i])
            g_string_append_printf(text, ": %s", details[i]);
    const char *needed = http_header(response, "x-accepted-github-permissions");
    if (needed && classify(response) == GITHUB_ERROR_FORBIDDEN)
        g_string_append_printf(text, " (the job's permissions need %s)", needed);
    return g_string_free(text, FALSE);
}

json_t *response_read(const HttpResponse *response, GError **error)
{
    const GString *text = response->body;
    g_autoptr(json_t) body =
        text->len ? json_loadb(text->str, text->len, JSON_ALLOW_NUL, NULL) : json_null();
    if (body && response->status >= HTTP_OK && response->status < HTTP_REDIRECTION)
        return g_steal_pointer(&body);
    g_autofree char *message = describe(response, body);
    g_set_error_literal(error, GITHUB_ERROR, classify(response), message);
    return NULL;
}
