#include "formats/documents.h"

#include <math.h>
#include <string.h>

#include "formats/bounds.h"
#include "util/error.h"
#include "util/text.h"

#define JSON_SPACE " \t\r\n"

/* Returns the position after the string that opens at `at`, or the end of the text. */
static const char *skip_string(const char *at)
{
    for (at++; *at && *at != '"'; at++)
        at += *at == '\\' && at[1];
    return at + (*at != '\0');
}

/* The length of the word for a number that JSON lacks, if one starts at `at`. */
static size_t non_finite_length(const char *at)
{
    static const char *const words[] = { "NaN", "nan", "Infinity", "inf" };
    size_t sign = *at == '-';
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        if (at[sign] == *words[i] && strncmp(at + sign, words[i], strlen(words[i])) == 0)
            return sign + strlen(words[i]);
    return 0;
}

/* Checks the size of the tree before jansson builds it. Puts a copy with null for every non-finite
 * number into `mended`, which stays empty if there is none. */
static bool survey(const char *text, GString *mended, GError **error)
{
    size_t values = 0, nodes = 0;
    const char *copied = text, *at = text;
    while (*at && values <= LIMIT_FILE_VALUES && nodes <= LIMIT_FILE_JSON_NODES) {
        values += *at == ',';
        nodes += *at == ':' || *at == '[' || *at == '{';
        size_t length = *at == '-' || g_ascii_isalpha(*at) ? non_finite_length(at) : 0;
        if (length > 0) {
            g_string_append(g_string_append_len(mended, copied, at - copied), "null");
            copied = at += length;
            values += at[strspn(at, JSON_SPACE)] != ',';
        } else {
            at = *at == '"' ? skip_string(at) : at + 1;
        }
    }
    if (values > LIMIT_FILE_VALUES)
        return error_set(error, "more values than the limit of %d", LIMIT_FILE_VALUES);
    if (nodes > LIMIT_FILE_JSON_NODES)
        return error_set(error, "more keys, objects and arrays than the limit of %d",
                         LIMIT_FILE_JSON_NODES);
    if (copied != text)
        g_string_append(mended, copied);
    return true;
}

json_t *documents_parse(const char *text, const char *name, GError **error)
{
    g_autoptr(GString) mended = g_string_new(NULL);
    if (!survey(text, mended, error)) {
        error_prefix(error, "%s: ", name);
        return NULL;
    }
    if (mended->len > 0)
        text = mended->str;

    g_autoptr(json_t) documents = json_array();
    const char *end = text + strlen(text);
    for (const char *at = text; at < end; at += strspn(at, JSON_SPACE ";")) {
        json_error_t fault;
        json_t *document = json_loadb(
            at, end - at, JSON_DECODE_INT_AS_REAL | JSON_DISABLE_EOF_CHECK | JSON_REJECT_DUPLICATES,
            &fault);
        at += fault.position;
        if (!document) {
            error_set(error, "%s:%u: invalid JSON: %s", name, text_line_number(text, at),
                      *fault.text ? fault.text : "out of memory");
            return NULL;
        }
        json_array_append_new(documents, document);
    }
    return g_steal_pointer(&documents);
}

void documents_each_row(Collector *collector, const json_t *rows, const char *key, RowReader read,
                        void *data)
{
    for (size_t i = 0; i < json_array_size(rows) && !collector->error; i++) {
        const json_t *row = json_array_get(rows, i);
        if (json_is_object(row))
            read(collector, row, data);
        else
            collector_refuse(collector, "it must be an object");
        if (collector->error)
            error_prefix(&collector->error, "%s[%zu]: ", key, i);
    }
}

double documents_number(Collector *collector, const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    if (!text)
        return json_get_number(object, key, NAN, &collector->error);
    char *end = NULL;
    double number = g_ascii_strtod(text, &end);
    if (end == text || end[strspn(end, JSON_SPACE)] != '\0')
        collector_refuse(collector, "'%s' must be a number such as 1234.5, not '%s'", key, text);
    return number;
}

bool documents_all_numbers(const json_t *array)
{
    for (size_t i = 0; i < json_array_size(array); i++)
        if (!json_is_number(json_array_get(array, i)))
            return false;
    return json_array_size(array) > 0;
}

void documents_add_samples(Collector *collector, Benchmark *benchmark, Quantity quantity,
                           const json_t *array)
{
    for (size_t i = 0; i < json_array_size(array) && !collector->error; i++)
        if (json_is_number(json_array_get(array, i)))
            collector_add(collector, benchmark, quantity,
                          json_number_value(json_array_get(array, i)));
}

static char *parameter_text(const json_t *value)
{
    if (json_is_object(value)) /* as hyperfine 2 may wrap it */
        value = json_object_get(value, "value");
    if (json_is_string(value))
        return g_strdup(json_string_value(value));
    /* Every number was parsed as a real, and would print as "8.0". */
    g_autoptr(json_t) number = json_is_number(value) ? json_finite(json_number_value(value)) : NULL;
    return g_strchomp(json_to_text(number ? number : value, false));
}

char *documents_parameters(const json_t *parameters)
{
    g_autoptr(GList) keys = NULL;
    json_t *object = (json_t *)parameters;
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
        keys = g_list_prepend(keys, (void *)json_object_iter_key(at));
    keys = g_list_sort(keys, (GCompareFunc)strcmp);

    GString *text = g_string_new(NULL);
    for (const GList *key = keys; key; key = key->next) {
        const json_t *value = json_object_get(parameters, key->data);
        g_autofree char *shown = parameter_text(value);
        g_string_append_printf(text, "%s%s=%s", key == keys ? "" : ",", (char *)key->data, shown);
    }
    return g_string_free(text, FALSE);
}
