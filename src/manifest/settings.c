#include "manifest/settings.h"

#include <math.h>
#include <string.h>

#include "manifest/values.h"
#include "util/error.h"
#include "util/text.h"

enum {
    DEFAULT_TIMEOUT_SECONDS = 10 * 60,
    DEFAULT_BUILD_TIMEOUT_SECONDS = 60 * 60,
    ANYWHERE = IN_CONFIG | IN_BENCHMARK,
};

typedef struct {
    const char *name;
    unsigned places;
    ValueReader *read;
    size_t offset;
} Key;

/* `target` is the whole Settings. */
static bool read_passes(const TomlNode *value, void *target, GPtrArray *lists, GError **error)
{
    static const char *const sources[] = {
        [PASSES_NONE] = "none", [PASSES_AUTO] = "auto",   [PASSES_GRUEL] = "gruel",
        [PASSES_GCC] = "gcc",   [PASSES_CLANG] = "clang",
    };
    Settings *settings = target;
    Entry *entry = &settings->entry;
    settings->passes_stated = true;
    entry->passes_file = NULL;
    for (size_t i = 0; value->type == TOML_STRING && i < G_N_ELEMENTS(sources); i++) {
        if (g_str_equal(value->text, sources[i])) {
            entry->passes = i;
            return true;
        }
    }
    if (value->type != TOML_STRING || !strpbrk(value->text, "./{"))
        return error_set(error, "expected \"gcc\", \"clang\", \"gruel\", \"auto\", \"none\", or a "
                                "file such as \"{tmp}/passes.json\"");
    entry->passes = PASSES_FILE;
    return value_word(value, (void *)&entry->passes_file, lists, error);
}

#define AT(member) offsetof(Settings, member)

static const Key keys[] = {
    { "branch", IN_CONFIG, value_word, AT(branch) },
    { "build", IN_CONFIG, value_command, AT(build) },
    { "build_timeout", IN_CONFIG, value_duration, AT(build_timeout_seconds) },

    { "name", IN_BENCHMARK, value_word, AT(entry.base_name) },
    { "description", IN_BENCHMARK, value_text, AT(entry.description) },
    { "type", IN_BENCHMARK, value_type, AT(entry.aggregate) },
    { "path", IN_BENCHMARK, value_word, AT(entry.path) },

    { "command", ANYWHERE, value_command, AT(entry.command) },
    { "setup", ANYWHERE, value_command, AT(entry.setup) },
    { "prepare", ANYWHERE, value_command, AT(entry.prepare) },
    { "run", ANYWHERE, value_run, AT(entry.run) },
    { "opt_levels", ANYWHERE, value_levels, AT(opt_levels) },
    { "inputs", ANYWHERE, value_more_paths, AT(entry.inputs) },
    { "env", ANYWHERE, value_more_environment, AT(entry.env) },
    { "exit_codes", ANYWHERE, value_exit_codes, AT(entry.exit_codes) },
    { "run_exit_codes", ANYWHERE, value_exit_codes, AT(entry.run_exit_codes) },
    { "timeout", ANYWHERE, value_duration, AT(entry.timeout_seconds) },
    { "iterations", ANYWHERE, value_positive_count, AT(entry.iterations) },
    { "warmup", ANYWHERE, value_count, AT(entry.warmup) },
    { "passes", ANYWHERE, read_passes, 0 },
    { "instructions", ANYWHERE, value_flag, AT(entry.instructions) },
    { "results", ANYWHERE, value_word, AT(entry.results) },
    { "better", ANYWHERE, value_direction, AT(entry.better) },
    { "prefix", ANYWHERE, value_word, AT(entry.prefix) },
    { "threshold", ANYWHERE, value_percent, AT(entry.threshold) },
    { "gate", ANYWHERE, value_flag, AT(entry.gated) },
    { "exclusive", ANYWHERE, value_flag, AT(entry.exclusive) },
};

Settings settings_defaults(void)
{
    const ExitCodes only_zero = { .listed = { 1 } };
    return (Settings){
        .entry = { .exit_codes = only_zero,
                   .run_exit_codes = only_zero,
                   .timeout_seconds = DEFAULT_TIMEOUT_SECONDS,
                   .iterations = COUNT_UNSET,
                   .warmup = COUNT_UNSET,
                   .threshold = NAN,
                   .gated = true },
        .branch = g_intern_static_string(DEFAULT_BRANCH),
        .build_timeout_seconds = DEFAULT_BUILD_TIMEOUT_SECONDS,
    };
}

static const Key *find_key(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        if (g_str_equal(name, keys[i].name))
            return &keys[i];
    return NULL;
}

static bool reject_unknown(const char *name, const char *const *choices, GError **error)
{
    const char *closest = text_closest(name, choices);
    if (closest)
        return error_set(error, "unknown key '%s'; did you mean '%s'?", name, closest);
    g_autofree char *listed = g_strjoinv(", ", (char **)choices);
    return error_set(error, "unknown key '%s'; the keys here are %s", name, listed);
}

static bool reject_misplaced(const Key *key, GError **error)
{
    return error_set(error, "'%s' belongs under %s", key->name,
                     key->places == IN_CONFIG      ? "[config]"
                     : key->places == IN_BENCHMARK ? "[[benchmark]]"
                                                   : "[config] or [[benchmark]]");
}

bool settings_reject_outside(const char *name, GError **error)
{
    static const char *const tables[] = { "config", "benchmark", NULL };
    const Key *key = find_key(name);
    return key ? reject_misplaced(key, error) : reject_unknown(name, tables, error);
}

static bool read_key(Settings *settings, const TomlNode *value, Place place, GPtrArray *lists,
                     GError **error)
{
    const Key *key = find_key(value->key);
    if (key && !(key->places & place))
        return reject_misplaced(key, error);
    if (key)
        return key->read(value, (char *)settings + key->offset, lists, error) ||
               error_prefix(error, "%s: ", key->name);

    const char *choices[G_N_ELEMENTS(keys) + 1] = { 0 };
    for (size_t i = 0, count = 0; i < G_N_ELEMENTS(keys); i++)
        if (keys[i].places & place)
            choices[count++] = keys[i].name;
    return reject_unknown(value->key, choices, error);
}

bool settings_read(Settings *settings, const TomlNode *table, Place place, Manifest *manifest,
                   GError **error)
{
    for (size_t i = 0; i < table->children->len; i++) {
        const TomlNode *value = table->children->pdata[i];
        if (!read_key(settings, value, place, manifest->lists, error))
            return error_prefix(error, "%s:%u: ", manifest->path, value->line);
    }
    return true;
}
