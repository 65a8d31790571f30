#include "util/json.h"

#include <math.h>
#include <string.h>

#include "util/error.h"
#include "util/text.h"

/* Enough for any count of bytes or instructions, without the noise of binary fractions. */
enum { SIGNIFICANT_DIGITS = 15 };

json_t *json_parse(const char *text, size_t length, const char *name, GError **error)
{
    json_error_t fault;
    json_t *value = json_loadb(text, length, JSON_DECODE_INT_AS_REAL, &fault);
    if (!value)
        error_set(error, "%s:%d:%d: invalid JSON: %s", name, fault.line, fault.column, fault.text);
    return value;
}

typedef struct {
    const char *text, *at, *end, *name;
} Cursor;

static bool cursor_skip(Cursor *cursor, char expected)
{
    cursor->at += strspn(cursor->at, " \t\r\n");
    if (*cursor->at != expected)
        return false;
    cursor->at += expected != '\0';
    return true;
}

static bool cursor_fail(const Cursor *cursor, const char *cause, GError **error)
{
    const char *line = cursor->at;
    while (line > cursor->text && line[-1] != '\n')
        line--;
    return error_set(error, "%s:%u:%td: invalid JSON: %s", cursor->name,
                     text_line_number(cursor->text, cursor->at), cursor->at - line, cause);
}

static json_t *cursor_value(Cursor *cursor, GError **error)
{
    json_error_t fault;
    json_t *value =
        json_loadb(cursor->at, cursor->end - cursor->at,
                   JSON_DECODE_INT_AS_REAL | JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK, &fault);
    cursor->at += fault.position;
    if (!value)
        cursor_fail(cursor, fault.text, error);
    return value;
}

static bool stream_elements(Cursor *cursor, JsonItemFunc visit, void *data, GError **error)
{
    for (size_t index = 0; !cursor_skip(cursor, ']'); index++) {
        if (index > 0 && !cursor_skip(cursor, ','))
            return cursor_fail(cursor, "',' or ']' expected", error);
        const char *start = cursor->at + strspn(cursor->at, " \t\r\n");
        g_autoptr(json_t) item = cursor_value(cursor, error);
        if (!item)
            return false;
        if (!visit(item, index, data, error))
            return error_prefix(error, "%s:%u: ", cursor->name,
                                text_line_number(cursor->text, start));
    }
    return true;
}

static bool stream_member(Cursor *cursor, json_t *object, const char *streamed_key,
                          JsonItemFunc visit, void *data, GError **error)
{
    g_autoptr(json_t) key = cursor_value(cursor, error);
    if (!key)
        return false;
    if (!json_is_string(key) || !cursor_skip(cursor, ':'))
        return cursor_fail(cursor, "a key and ':' expected", error);
    bool streamed = g_str_equal(json_string_value(key), streamed_key) && cursor_skip(cursor, '[');
    json_t *value = streamed ? json_array() : cursor_value(cursor, error);
    if (!value)
        return false;
    json_object_set_new(object, json_string_value(key), value);
    return !streamed || stream_elements(cursor, visit, data, error);
}

json_t *json_parse_streaming(const char *text, const char *name, const char *key,
                             JsonItemFunc visit, void *data, GError **error)
{
    Cursor cursor = { .text = text, .at = text, .end = text + strlen(text), .name = name };
    if (!cursor_skip(&cursor, '{'))
        return json_parse(text, cursor.end - text, name, error);

    g_autoptr(json_t) object = json_object();
    bool valid = true;
    while (valid && !cursor_skip(&cursor, '}')) {
        if (json_object_size(object) > 0 && !cursor_skip(&cursor, ','))
            valid = cursor_fail(&cursor, "',' or '}' expected", error);
        else
            valid = stream_member(&cursor, object, key, visit, data, error);
    }
    if (valid && !cursor_skip(&cursor, '\0'))
        valid = cursor_fail(&cursor, "end of file expected", error);
    return valid ? g_steal_pointer(&object) : NULL;
}

static int append_chunk(const char *chunk, size_t size, void *text)
{
    g_string_append_len(text, chunk, (gssize)size);
    return 0;
}

char *json_to_text(const json_t *value, bool indented)
{
    GString *text = g_string_new(NULL);
    size_t layout = indented ? JSON_INDENT(2) : JSON_COMPACT;
    json_dump_callback(value, append_chunk, text,
                       layout | JSON_ENCODE_ANY | JSON_REAL_PRECISION(SIGNIFICANT_DIGITS));
    return g_string_free(g_string_append_c(text, '\n'), FALSE);
}

json_t *json_text(const char *text)
{
    if (!text)
        return json_null();
    json_t *string = json_string(text);
    if (string)
        return string;
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string_nocheck(valid);
}

json_t *json_finite(double number)
{
    if (!isfinite(number))
        return json_null();
    /* Whole numbers print without a fraction, and far faster. */
    bool whole = fabs(number) < 0x1p53 && number == floor(number);
    return whole ? json_integer((json_int_t)number) : json_real(number);
}

void json_put_text(json_t *object, const char *key, const char *text)
{
    if (text)
        json_object_set_new(object, key, json_text(text));
}

void json_put_number(json_t *object, const char *key, double number)
{
    if (isfinite(number))
        json_object_set_new(object, key, json_finite(number));
}

static void complain(const char *key, const char *wanted, GError **error)
{
    if (!*error)
        error_set(error, "'%s' must be %s", key, wanted);
}

/* Returns the member if it is of either type. */
static json_t *member(const json_t *object, const char *key, json_type type, json_type other_type,
                      const char *wanted, GError **error)
{
    json_t *value = json_object_get(object, key);
    if (!value || json_is_null(value))
        return NULL;
    if (json_typeof(value) == type || json_typeof(value) == other_type)
        return value;
    complain(key, wanted, error);
    return NULL;
}

const char *json_get_text(const json_t *object, const char *key, GError **error)
{
    return json_string_value(member(object, key, JSON_STRING, JSON_STRING, "a string", error));
}

double json_get_number(const json_t *object, const char *key, double fallback, GError **error)
{
    const json_t *value = member(object, key, JSON_REAL, JSON_INTEGER, "a number", error);
    return value ? json_number_value(value) : fallback;
}

bool json_get_flag(const json_t *object, const char *key, bool fallback, GError **error)
{
    const json_t *value = member(object, key, JSON_TRUE, JSON_FALSE, "true or false", error);
    return value ? json_is_true(value) : fallback;
}

json_t *json_get_object(const json_t *object, const char *key, GError **error)
{
    return member(object, key, JSON_OBJECT, JSON_OBJECT, "an object", error);
}

json_t *json_get_array(const json_t *object, const char *key, GError **error)
{
    return member(object, key, JSON_ARRAY, JSON_ARRAY, "an array", error);
}

size_t json_get_count(const json_t *object, const char *key, size_t limit, GError **error)
{
    double number = json_get_number(object, key, 0, error);
    if (number >= 0 && number <= (double)limit && number == floor(number))
        return (size_t)number;
    g_autofree char *wanted = g_strdup_printf("a whole number from 0 to %zu", limit);
    complain(key, wanted, error);
    return 0;
}

const char *json_require_text(const json_t *object, const char *key, GError **error)
{
    const char *text = json_get_text(object, key, error);
    if (text && *text)
        return text;
    complain(key, "present and not empty", error);
    return NULL;
}

unsigned json_get_choice(const json_t *object, const char *key, const char *const *names,
                         GError **error)
{
    const char *text = json_get_text(object, key, error);
    if (!text)
        return 0;
    for (unsigned i = 0; names[i]; i++)
        if (g_str_equal(text, names[i]))
            return i;
    g_autofree char *list = g_strjoinv(", ", (char **)names);
    g_autofree char *wanted = g_strconcat("one of: ", list, NULL);
    complain(key, wanted, error);
    return 0;
}

void json_put_list(json_t *object, const char *key, const GPtrArray *items, JsonWriter write)
{
    json_t *array = json_array();
    for (guint i = 0; i < items->len; i++)
        json_array_append_new(array, write(items->pdata[i]));
    json_object_set_new(object, key, array);
}

bool json_get_list(const json_t *object, const char *key, size_t limit, JsonReader read,
                   GPtrArray *items, GError **error)
{
    const json_t *array = json_get_array(object, key, error);
    if (*error)
        return false;
    if (json_array_size(array) > limit)
        return error_set(error, "more %s than the limit of %zu", key, limit);
    for (size_t i = 0; i < json_array_size(array); i++) {
        void *item = read(json_array_get(array, i), error);
        if (!item)
            return error_prefix(error, "%s[%zu]: ", key, i);
        g_ptr_array_add(items, item);
    }
    return true;
}
