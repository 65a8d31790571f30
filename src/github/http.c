#include "github/http.h"

#include <curl/curl.h>
#include <string.h>

/* Above a full page of the longest comments. */
enum { BODY_MAX_BYTES = 32 * 1024 * 1024 };

struct Http {
    CURL *curl;
    struct curl_slist *headers;
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CURLU, curl_url_cleanup)

static size_t keep_body(const char *data, size_t size, size_t count, GString *body)
{
    size_t length = size * count;
    if (body->len + length > BODY_MAX_BYTES)
        return 0;
    g_string_append_len(body, data, (gssize)length);
    return length;
}

static size_t keep_header(const char *data, size_t size, size_t count, GHashTable *headers)
{
    g_autofree char *line = g_strndup(data, size * count);
    char *colon = strchr(line, ':');
    if (colon)
        g_hash_table_insert(headers, g_ascii_strdown(line, colon - line),
                            g_strdup(g_strstrip(colon + 1)));
    return size * count;
}

Http *http_new(const char *const *headers, double timeout_s)
{
    Http *http = g_new0(Http, 1);
    curl_global_init(CURL_GLOBAL_DEFAULT);
    http->curl = curl_easy_init();
    for (; *headers; headers++)
        http->headers = curl_slist_append(http->headers, *headers);

    curl_easy_setopt(http->curl, CURLOPT_HTTPHEADER, http->headers);
    curl_easy_setopt(http->curl, CURLOPT_TIMEOUT_MS, (long)(timeout_s * 1000));
    curl_easy_setopt(http->curl, CURLOPT_WRITEFUNCTION, keep_body);
    curl_easy_setopt(http->curl, CURLOPT_HEADERFUNCTION, keep_header);
    curl_easy_setopt(http->curl, CURLOPT_ACCEPT_ENCODING, "");
    /* When a reused connection dies, libcurl silently sends the request again, even a POST. */
    curl_easy_setopt(http->curl, CURLOPT_FORBID_REUSE, 1L);
    return http;
}

void http_free(Http *http)
{
    if (!http)
        return;
    curl_easy_cleanup(http->curl);
    curl_slist_free_all(http->headers);
    curl_global_cleanup();
    g_free(http);
}

HttpResponse *http_send(Http *http, const char *method, const char *url, const char *body)
{
    HttpResponse *response = g_new0(HttpResponse, 1);
    response->headers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    response->body = g_string_new(NULL);

    if (body)
        curl_easy_setopt(http->curl, CURLOPT_COPYPOSTFIELDS, body);
    else
        curl_easy_setopt(http->curl, CURLOPT_HTTPGET, 1L);
    curl_easy_setopt(http->curl, CURLOPT_CUSTOMREQUEST, method);
    curl_easy_setopt(http->curl, CURLOPT_URL, url);
    curl_easy_setopt(http->curl, CURLOPT_WRITEDATA, response->body);
    curl_easy_setopt(http->curl, CURLOPT_HEADERDATA, response->headers);

    CURLcode code = curl_easy_perform(http->curl);
    long request_bytes = 0;
    curl_easy_getinfo(http->curl, CURLINFO_REQUEST_SIZE, &request_bytes);
    response->sent = request_bytes > 0;
    if (code == CURLE_OK)
        curl_easy_getinfo(http->curl, CURLINFO_RESPONSE_CODE, &response->status);
    else
        response->problem = curl_easy_strerror(code);
    return response;
}

void http_response_free(HttpResponse *response)
{
    if (!response)
        return;
    g_hash_table_unref(response->headers);
    g_string_free(response->body, TRUE);
    g_free(response);
}

const char *http_header(const HttpResponse *response, const char *name)
{
    return g_hash_table_lookup(response->headers, name);
}

char *http_next_link(const HttpResponse *response)
{
    const char *links = http_header(response, "link");
    if (!links)
        return NULL;
    g_autoptr(GRegex) next = g_regex_new("<([^>]*)>[^<]*;\\s*rel=\"?next\\b", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(next, links, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

static char *url_part(CURLU *url, CURLUPart part, unsigned flags)
{
    char *text = NULL;
    curl_url_get(url, part, &text, flags);
    char *copy = g_strdup(text ? text : "");
    curl_free(text);
    return copy;
}

static char *url_origin(CURLU *url)
{
    g_autofree char *scheme = url_part(url, CURLUPART_SCHEME, 0);
    g_autofree char *host = url_part(url, CURLUPART_HOST, 0);
    g_autofree char *port = url_part(url, CURLUPART_PORT, CURLU_DEFAULT_PORT);
    return g_strdup_printf("%s://%s:%s", scheme, host, port);
}

/* libcurl's own parser decides, so that the host that is checked is the host that is called. */
char *http_resolve_same_origin(const char *base, const char *reference)
{
    g_autoptr(CURLU) url = curl_url();
    if (curl_url_set(url, CURLUPART_URL, base, 0) != CURLUE_OK)
        return NULL;
    g_autofree char *before = url_origin(url);
    if (curl_url_set(url, CURLUPART_URL, reference, 0) != CURLUE_OK)
        return NULL;
    g_autofree char *after = url_origin(url);
    return g_ascii_strcasecmp(before, after) == 0 ? url_part(url, CURLUPART_URL, 0) : NULL;
}
