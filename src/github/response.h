/* What an answer from GitHub means. */
#pragma once

#include "github/http.h"
#include "util/json.h"

/* The body of a success (JSON's null if it is empty), or else NULL and a GITHUB_ERROR. */
json_t *response_read(const HttpResponse *response, GError **error);

/* How long GitHub asks every request to wait, from `now_s` since 1970; 0 if it does not. */
double response_pause_s(const HttpResponse *response, double now_s);
