/* One HTTP exchange at a time, through libcurl. No redirects and no retries: see client.h. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Http Http;

typedef struct {
    long status;         /* 0 when no complete answer came */
    GHashTable *headers; /* lower-case name -> value */
    GString *body;
    const char *problem; /* why no answer came */
    bool sent;           /* whether the server may have acted on the request */
} HttpResponse;

/* Every request carries `headers`, a NULL-terminated list of "Name: value" lines. */
Http *http_new(const char *const *headers, double timeout_s);
void http_free(Http *http);

/* Never returns NULL; a failure has status 0. `body` may be NULL. */
HttpResponse *http_send(Http *http, const char *method, const char *url, const char *body);
void http_response_free(HttpResponse *response);

/* The value of a header, or NULL. `name` is in lower case. */
const char *http_header(const HttpResponse *response, const char *name);

/* The target of the `Link` header's rel="next", or NULL on the last page. The caller frees it. */
char *http_next_link(const HttpResponse *response);

/* Resolves `reference` against `base`, or returns NULL if that leads to another scheme, host or
 * port. The caller frees the result. */
char *http_resolve_same_origin(const char *base, const char *reference);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(HttpResponse, http_response_free)
