#include "manifest/manifest.h"

#include <string.h>

#include "manifest/placeholders.h"
#include "manifest/settings.h"
#include "util/error.h"
#include "util/file.h"
#include "util/limits.h"
#include "util/text.h"

#define DEFAULT_AGGREGATE_PATH "spec/*"

enum { DEFAULT_ITERATIONS = 5, DEFAULT_WARMUP = 1 };

bool entry_uses(const Entry *entry, const char *name)
{
    const char *const texts[] = { entry->command, entry->setup,   entry->prepare,
                                  entry->run,     entry->results, entry->passes_file };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        if (placeholders_has(texts[i], name))
            return true;
    for (const char *const *variable = entry->env; variable && *variable; variable++)
        if (placeholders_has(*variable, name))
            return true;
    return false;
}

bool exit_codes_allow(const ExitCodes *codes, int status)
{
    return codes->any || codes->listed[status / CHAR_BIT] & 1U << status % CHAR_BIT;
}

static bool uses_level(const Entry *entry)
{
    return entry_uses(entry, "opt") || entry_uses(entry, "opt_number");
}

static bool asks_for_passes(const char *command)
{
    return strstr(command, "-ftime-report") || strstr(command, "-ftime-trace") ||
           strstr(command, "--benchmark-json");
}

/* Fills in the defaults that depend on other keys, and checks that the keys fit together. */
static bool complete(Settings *settings, GError **error)
{
    Entry *entry = &settings->entry;
    if (entry->aggregate && !entry->path)
        entry->path = g_intern_static_string(DEFAULT_AGGREGATE_PATH);
    if (!entry->command)
        return error_set(error, "has no 'command', here or under [config]");
    if (!entry->path && entry_uses(entry, "input"))
        return error_set(error, "uses {input} but has no 'path'");
    if (uses_level(entry) && !(settings->opt_levels && settings->opt_levels[0]))
        return error_set(error, "uses {opt} or {opt_number} but has no 'opt_levels'");
    if (entry->aggregate && entry->results)
        return error_set(error, "cannot both be a spec_aggregate and have 'results'");

    /* A harness warms up and repeats by itself. */
    if (entry->iterations == COUNT_UNSET)
        entry->iterations = entry->results ? 1 : DEFAULT_ITERATIONS;
    if (entry->warmup == COUNT_UNSET)
        entry->warmup = entry->results ? 0 : DEFAULT_WARMUP;
    if (!settings->passes_stated && asks_for_passes(entry->command))
        entry->passes = PASSES_AUTO;
    if (entry->results)
        entry->passes = PASSES_NONE;
    return true;
}

/* The `run` and `opt_levels` of [config] are meant for what its compiler command produces.
 * An entry such as `cc --version` has no use for them. */
static void drop_unfitting_defaults(Settings *settings, const Settings *config,
                                    const TomlNode *table)
{
    Entry *entry = &settings->entry;
    if (entry->command == config->entry.command)
        return;
    if (!toml_find(table, "run") && !placeholders_has(entry->command, "output"))
        entry->run = NULL;
    if (!toml_find(table, "opt_levels") && !uses_level(entry))
        settings->opt_levels = NULL;
    if (!toml_find(table, "passes") && !entry->path) {
        settings->passes_stated = false;
        entry->passes = PASSES_NONE;
        entry->passes_file = NULL;
    }
}

static void add_entry(Manifest *manifest, const Entry *model, const char *level)
{
    Entry *entry = g_memdup2(model, sizeof *model);
    g_autofree char *name = g_strjoin("@", entry->base_name, level, NULL);
    entry->name = g_intern_string(name);
    entry->opt_level = level;
    g_ptr_array_add(manifest->entries, entry);
}

static bool read_benchmark(Manifest *manifest, const Settings *config, const TomlNode *table,
                           GError **error)
{
    Settings settings = *config;
    settings.entry.line = table->line;
    if (!settings_read(&settings, table, IN_BENCHMARK, manifest, error))
        return false;
    if (!settings.entry.base_name)
        return error_set(error, "%s:%u: this benchmark has no 'name'", manifest->path, table->line);
    drop_unfitting_defaults(&settings, config, table);
    if (!complete(&settings, error))
        return error_prefix(error, "%s:%u: benchmark '%s' ", manifest->path, table->line,
                            settings.entry.base_name);

    if (!settings.opt_levels || !settings.opt_levels[0])
        add_entry(manifest, &settings.entry, NULL);
    for (const char *const *level = settings.opt_levels; level && *level; level++)
        add_entry(manifest, &settings.entry, *level);
    return manifest->entries->len <= LIMIT_BENCHMARKS ||
           error_set(error, "%s:%u: more than the limit of %d benchmarks", manifest->path,
                     table->line, LIMIT_BENCHMARKS);
}

static bool check_names_differ(const Manifest *manifest, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < manifest->entries->len; i++) {
        Entry *entry = manifest->entries->pdata[i];
        const Entry *earlier = g_hash_table_lookup(seen, entry->name);
        if (earlier)
            return error_set(error, "%s:%u: duplicate name '%s'; line %u has it already",
                             manifest->path, entry->line, entry->name, earlier->line);
        g_hash_table_insert(seen, (void *)entry->name, entry);
    }
    return true;
}

static bool is_list_of_tables(const TomlNode *node)
{
    for (size_t i = 0; node->type == TOML_ARRAY && i < node->children->len; i++)
        if (((const TomlNode *)node->children->pdata[i])->type != TOML_TABLE)
            return false;
    return node->type == TOML_ARRAY;
}

static bool check_top_key(const TomlNode *node, GError **error)
{
    if (g_str_equal(node->key, "config"))
        return node->type == TOML_TABLE || error_set(error, "write [config], in single brackets");
    if (g_str_equal(node->key, "benchmark"))
        return is_list_of_tables(node) ||
               error_set(error, "start each benchmark with [[benchmark]], in double brackets");
    return settings_reject_outside(node->key, error);
}

static void adopt_config(Manifest *manifest, const Settings *config)
{
    manifest->branch = config->branch;
    manifest->build = config->build;
    manifest->build_timeout_seconds = config->build_timeout_seconds;
    manifest->env = config->entry.env;
    manifest->threshold = config->entry.threshold;
}

static bool read_document(Manifest *manifest, const TomlNode *document, GError **error)
{
    for (size_t i = 0; i < document->children->len; i++) {
        const TomlNode *node = document->children->pdata[i];
        if (!check_top_key(node, error))
            return error_prefix(error, "%s:%u: ", manifest->path, node->line);
    }

    Settings config = settings_defaults();
    g_autofree char *absolute = g_canonicalize_filename(manifest->path, NULL);
    g_autofree char *folder = g_path_get_dirname(absolute);
    config.entry.folder = g_intern_string(folder);
    const TomlNode *table = toml_find(document, "config");
    if (table && !settings_read(&config, table, IN_CONFIG, manifest, error))
        return false;
    adopt_config(manifest, &config);

    const TomlNode *benchmarks = toml_find(document, "benchmark");
    for (size_t i = 0; benchmarks && i < benchmarks->children->len; i++)
        if (!read_benchmark(manifest, &config, benchmarks->children->pdata[i], error))
            return false;
    return check_names_differ(manifest, error);
}

static Manifest *manifest_new(const char *path)
{
    Manifest *manifest = g_new0(Manifest, 1);
    manifest->path = g_intern_string(path);
    manifest->entries = g_ptr_array_new_with_free_func(g_free);
    manifest->lists = g_ptr_array_new_with_free_func(g_free);
    return manifest;
}

Manifest *manifest_load(const char *path, GError **error)
{
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        error_set(error, "there is no manifest at %s; 'benchgate init' writes one", path);
        return NULL;
    }
    g_autofree char *text = file_read_text(path, LIMIT_MANIFEST_BYTES, error);
    g_autoptr(TomlNode) document = text ? toml_parse(text, path, error) : NULL;
    g_autoptr(Manifest) manifest = manifest_new(path);
    if (!document || !read_document(manifest, document, error))
        return NULL;
    return g_steal_pointer(&manifest);
}

Manifest *manifest_from_commands(const char *const *commands, GError **error)
{
    g_autoptr(Manifest) manifest = manifest_new(NULL);
    Settings config = settings_defaults();
    g_autofree char *here = g_get_current_dir();
    config.entry.folder = g_intern_string(here);
    adopt_config(manifest, &config);

    for (; *commands; commands++) {
        g_autofree char *command = g_strstrip(g_strdup(*commands));
        g_autofree char *name = text_one_line(command);
        if (!*command) {
            error_set(error, "a command is empty");
            return NULL;
        }
        Settings settings = config;
        settings.entry.command = g_intern_string(command);
        settings.entry.base_name = g_intern_string(name);
        if (!complete(&settings, error)) {
            error_prefix(error, "the command '%s' needs a manifest: it ", name);
            return NULL;
        }
        add_entry(manifest, &settings.entry, NULL);
    }
    return g_steal_pointer(&manifest);
}

void manifest_free(Manifest *manifest)
{
    if (!manifest)
        return;
    g_ptr_array_unref(manifest->entries);
    g_ptr_array_unref(manifest->lists);
    g_free(manifest);
}
