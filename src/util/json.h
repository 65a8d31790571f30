/* JSON documents, through jansson. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* Parses `length` bytes. An error reads "NAME:LINE:COLUMN: cause". Every number becomes a real,
 * so that huge counts do not overflow; ids beyond 2^53 need jansson directly. */
json_t *json_parse(const char *text, size_t length, const char *name, GError **error);

typedef bool (*JsonItemFunc)(const json_t *item, size_t index, void *data, GError **error);

/* As json_parse(), for an object that may be huge because of one array: each element of the array
 * under `key` goes to `visit` and is then dropped, leaving that array empty in the result. An
 * error from `visit` is prefixed with "NAME:LINE: ". */
json_t *json_parse_streaming(const char *text, const char *name, const char *key,
                             JsonItemFunc visit, void *data, GError **error);

/* Returns `value` as text that ends in a newline, indented or compact. The caller frees it. */
char *json_to_text(const json_t *value, bool indented);

/* A string, with invalid UTF-8 replaced; JSON's null for NULL. */
json_t *json_text(const char *text);

/* A number; JSON's null where it is not finite. */
json_t *json_finite(double number);

/* Set a member of `object`, unless `text` is NULL or `number` is not finite. */
void json_put_text(json_t *object, const char *key, const char *text);
void json_put_number(json_t *object, const char *key, double number);

/* Typed readers of an object's members. A member that is absent or null, or a NULL `object`,
 * gives NULL or `fallback`. One of the wrong type does too, and fills `*error` unless that holds
 * an error already: read several members, then check once. `error` itself is never NULL. */
const char *json_get_text(const json_t *object, const char *key, GError **error);
double json_get_number(const json_t *object, const char *key, double fallback, GError **error);
bool json_get_flag(const json_t *object, const char *key, bool fallback, GError **error);
json_t *json_get_object(const json_t *object, const char *key, GError **error);
json_t *json_get_array(const json_t *object, const char *key, GError **error);

/* A whole number from 0 to `limit`; 0 where absent. */
size_t json_get_count(const json_t *object, const char *key, size_t limit, GError **error);

/* As json_get_text(), but an absent or empty member is an error too. */
const char *json_require_text(const json_t *object, const char *key, GError **error);

/* The member's index among the NULL-terminated `names`; 0 where absent. */
unsigned json_get_choice(const json_t *object, const char *key, const char *const *names,
                         GError **error);

typedef json_t *(*JsonWriter)(const void *item);
typedef void *(*JsonReader)(const json_t *object, GError **error);

/* Sets a member to the array of `items`, each converted by `write`. */
void json_put_list(json_t *object, const char *key, const GPtrArray *items, JsonWriter write);

/* Adds what `read` makes of each element of an optional array to `items`. Returns false if
 * `*error` holds an error, from here or from before. */
bool json_get_list(const json_t *object, const char *key, size_t limit, JsonReader read,
                   GPtrArray *items, GError **error);
