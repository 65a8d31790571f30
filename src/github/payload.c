#include "github/payload.h"

#include <string.h>

enum { SHA1_DIGITS = 40, SHA256_DIGITS = 64 };

const json_t *payload_at(const json_t *value, const char *path)
{
    g_auto(GStrv) keys = g_strsplit(path, ".", 0);
    for (char **key = keys; *key; key++)
        value = json_object_get(value, *key);
    return value;
}

const char *payload_text(const json_t *value, const char *path)
{
    return json_string_value(payload_at(value, path));
}

gint64 payload_id(const json_t *value, const char *path)
{
    return json_integer_value(payload_at(value, path));
}

const char *payload_commit(const json_t *value, const char *path)
{
    const char *text = payload_text(value, path);
    return payload_is_commit(text) ? text : NULL;
}

bool payload_is_commit(const char *text)
{
    size_t length = text ? strlen(text) : 0;
    return (length == SHA1_DIGITS || length == SHA256_DIGITS) &&
           strspn(text, "0123456789abcdef") == length && strspn(text, "0") < length;
}
