#include "manifest/values.h"

#include <string.h>

#include "manifest/manifest.h"
#include "manifest/placeholders.h"
#include "model/status.h"
#include "util/error.h"
#include "util/limits.h"
#include "util/units.h"

#define READER(name)                                                                               \
    bool name(const TomlNode *value, void *target, G_GNUC_UNUSED GPtrArray *lists, GError **error)

enum { MAX_LEVELS = 64 };

static bool is_text(const TomlNode *value, const char *text)
{
    return value->type == TOML_STRING && g_str_equal(value->text, text);
}

static bool is_whole(const TomlNode *value, double least, double most)
{
    return value->type == TOML_INTEGER && value->number >= least && value->number <= most;
}

/* Where a list is due, a lone value stands for a list of one. */
static size_t item_count(const TomlNode *value)
{
    return value->type == TOML_ARRAY ? value->children->len : 1;
}

static const TomlNode *item_at(const TomlNode *value, size_t index)
{
    return value->type == TOML_ARRAY ? value->children->pdata[index] : value;
}

/* Puts at `target` a new list that starts with `inherited`, and returns its `room` free slots. */
static const char **new_list(void *target, const char *const *inherited, size_t room,
                             GPtrArray *lists)
{
    size_t count = inherited ? g_strv_length((char **)inherited) : 0;
    const char **list = g_new0(const char *, count + room + 1);
    for (size_t i = 0; i < count; i++)
        list[i] = inherited[i];
    g_ptr_array_add(lists, (void *)list);
    *(const char *const **)target = list;
    return list + count;
}

READER(value_text)
{
    if (value->type != TOML_STRING)
        return error_set(error, "expected text in quotes");
    *(const char **)target = g_intern_string(value->text);
    return true;
}

READER(value_word)
{
    if (!value_text(value, target, lists, error))
        return false;
    if (value->text[strspn(value->text, " ")] == '\0')
        return error_set(error, "cannot be empty");
    if (strlen(value->text) > LIMIT_NAME_BYTES)
        return error_set(error, "is longer than the limit of %d bytes", LIMIT_NAME_BYTES);
    for (const char *at = value->text; *at; at++)
        if (g_ascii_iscntrl(*at))
            return error_set(error, "cannot hold a line break, a tab or another control character");
    return true;
}

READER(value_command)
{
    if (value->type != TOML_STRING)
        return error_set(error, "expected a command line in quotes");
    g_autofree char *command = g_strstrip(g_strdup(value->text));
    *(const char **)target = *command ? g_intern_string(command) : NULL;
    return placeholders_check(command, error);
}

READER(value_run)
{
    if (value->type == TOML_STRING)
        return value_command(value, target, lists, error);
    if (value->type != TOML_BOOLEAN)
        return error_set(error, "expected true, false or a command line in quotes");
    *(const char **)target = value->number != 0 ? g_intern_static_string("{output}") : NULL;
    return true;
}

READER(value_direction)
{
    if (value->type != TOML_STRING || !g_strv_contains(direction_names, value->text))
        return error_set(error, "expected \"lower\" or \"higher\"");
    return value_text(value, target, lists, error);
}

READER(value_flag)
{
    *(bool *)target = value->number != 0;
    return value->type == TOML_BOOLEAN || error_set(error, "expected true or false, unquoted");
}

READER(value_type)
{
    *(bool *)target = is_text(value, "spec_aggregate");
    return *(bool *)target || error_set(error, "the only type is \"spec_aggregate\"");
}

static bool read_count(const TomlNode *value, unsigned least, unsigned *count, GError **error)
{
    if (!is_whole(value, least, LIMIT_SAMPLES))
        return error_set(error, "expected a whole number from %u to %d, unquoted", least,
                         LIMIT_SAMPLES);
    *count = (unsigned)value->number;
    return true;
}

READER(value_count)
{
    return read_count(value, 0, target, error);
}

READER(value_positive_count)
{
    return read_count(value, 1, target, error);
}

READER(value_duration)
{
    return units_parse_duration(value->text ? value->text : "[...]", target, error);
}

READER(value_percent)
{
    return units_parse_percent(value->text ? value->text : "[...]", target, error);
}

READER(value_exit_codes)
{
    ExitCodes *codes = target;
    *codes = (ExitCodes){ .any = is_text(value, "any") };
    bool valid = item_count(value) > 0;
    for (size_t i = 0; !codes->any && valid && i < item_count(value); i++) {
        valid = is_whole(item_at(value, i), 0, EXIT_CODE_COUNT - 1);
        unsigned code = valid ? (unsigned)item_at(value, i)->number : 0;
        codes->listed[code / CHAR_BIT] |= 1U << code % CHAR_BIT;
    }
    return valid || error_set(error, "expected \"any\", or a list of statuses such as [0, 1]");
}

READER(value_levels)
{
    if (item_count(value) > MAX_LEVELS)
        return error_set(error, "has more than the limit of %d levels", MAX_LEVELS);
    const char **levels = new_list(target, NULL, item_count(value), lists);
    for (size_t i = 0; i < item_count(value); i++) {
        const char *level = NULL;
        if (item_at(value, i)->type != TOML_STRING)
            return error_set(error, "expected a list such as [\"O0\", \"O3\"]");
        if (!value_word(item_at(value, i), (void *)&level, lists, error))
            return false;
        if (g_strv_contains(levels, level))
            return error_set(error, "lists \"%s\" twice", level);
        levels[i] = level;
    }
    return true;
}

READER(value_more_paths)
{
    const char **paths = new_list(target, *(const char *const **)target, item_count(value), lists);
    for (size_t i = 0; i < item_count(value); i++)
        if (!value_word(item_at(value, i), (void *)&paths[i], lists, error))
            return false;
    return true;
}

READER(value_more_environment)
{
    if (value->type != TOML_TABLE)
        return error_set(error, "expected a table such as { CC = \"clang\" }");
    const char **variables =
        new_list(target, *(const char *const **)target, value->children->len, lists);
    for (size_t i = 0; i < value->children->len; i++) {
        const TomlNode *variable = value->children->pdata[i];
        if (!*variable->key || strchr(variable->key, '='))
            return error_set(error, "'%s' cannot be the name of a variable", variable->key);
        /* 3.10 would arrive as 3.1. */
        if (!variable->text || variable->type == TOML_FLOAT)
            return error_set(error, "expected text in quotes for %s", variable->key);
        g_autofree char *assignment = g_strconcat(variable->key, "=", variable->text, NULL);
        variables[i] = g_intern_string(assignment);
    }
    return true;
}
