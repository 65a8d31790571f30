#include "paired/provenance.h"

#include <glib/gstdio.h>
#include <string.h>

#include "paired/location.h"
#include "paired/named_files.h"
#include "util/file.h"

enum { SCRIPT_LIMIT_BYTES = 64 * 1024, DEEPEST_SCRIPT = 3 };

static const char *const shells[] = { "sh", "bash", "dash", "zsh", "source", ".", NULL };

/* These run the file that follows, though it need not be executable. */
static const char *const interpreters[] = { "python", "pypy",    "node",  "deno", "bun",
                                            "ruby",   "perl",    "lua",   "php",  "java",
                                            "awk",    "Rscript", "julia", NULL };

/* These work on the project in the current folder. */
static const char *const project_tools[] = { "make", "ninja",  "cmake",  "ctest", "cargo", "go",
                                             "npm",  "npx",    "yarn",   "pnpm",  "mvn",   "gradle",
                                             "zig",  "dotnet", "pytest", "bazel", "swift", NULL };

typedef struct {
    const Entry *entry;
    const Surroundings *around;
    char *directory; /* follows `cd` */
    unsigned depth;
} Reader;

static Provenance read_commands(Reader *reader, const char *text);

/* "/usr/bin/python3.11" is "python". */
static bool is_one_of(const char *word, const char *const *programs)
{
    g_autofree char *name = g_path_get_basename(word);
    for (size_t end = strlen(name); end > 1 && strchr("0123456789.", name[end - 1]); end--)
        name[end - 1] = '\0';
    return g_strv_contains(programs, name);
}

static const char *variable(const Reader *reader, const char *name)
{
    const char *value = g_str_equal(name, "PWD") ? reader->directory : g_getenv(name);
    for (const char *const *line = reader->entry->env; line && *line; line++)
        if (g_str_has_prefix(*line, name) && (*line)[strlen(name)] == '=')
            value = *line + strlen(name) + 1;
    return value;
}

/* Expands what paths usually start with: "~/", "$NAME/" or "${NAME}/". */
static char *expand(const Reader *reader, const char *word)
{
    if (g_str_equal(word, "{input}") && reader->entry->path)
        return g_canonicalize_filename(reader->entry->path, reader->around->folder);
    size_t length = strcspn(word, "/");
    g_autofree char *head = g_strndup(word, length);
    const char *name = *head == '~' ? "HOME" : g_strstrip(g_strdelimit(head, "${}", ' '));
    const char *value = strchr("~$", *word) ? variable(reader, name) : NULL;
    return value ? g_strconcat(value, word + length, NULL) : g_strdup(word);
}

static bool is_file(const char *path, bool executable)
{
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
           (!executable || g_file_test(path, G_FILE_TEST_IS_EXECUTABLE));
}

/* Returns the file that `word` names as a program or as a script, or NULL. */
static char *find_code(const Reader *reader, const char *word, bool is_script)
{
    g_autofree char *name = expand(reader, word);
    const char *search = is_script || strchr(name, '/') ? "." : variable(reader, "PATH");
    g_auto(GStrv) folders = g_strsplit(search ? search : "", ":", 0);
    for (char **folder = folders; *folder; folder++) {
        g_autofree char *start = g_canonicalize_filename(*folder, reader->directory);
        g_autofree char *path = g_canonicalize_filename(name, start);
        if (is_file(path, !is_script))
            return g_steal_pointer(&path);
    }
    return NULL;
}

/* Whether the build mentions the file, its folder or its prefix, as one that installs it would.
 * A program that the build runs is merely its tool. */
static bool build_names(const Reader *reader, const char *path)
{
    g_autoptr(GRegex) programs = g_regex_new("(^|[;&|(\\n])\\s*[^\\s;&|(]+", 0, 0, NULL);
    g_autofree char *arguments =
        g_regex_replace(programs, reader->around->build, -1, 0, " ", 0, NULL);
    g_auto(GStrv) words = g_strsplit_set(arguments, COMMAND_WORD_BREAKS, 0);
    g_autofree char *real = location_resolve(path);
    g_autofree char *folder = g_path_get_dirname(real);
    g_autofree char *prefix = g_path_get_dirname(folder);
    const char *const places[] = { real, folder, prefix, NULL };
    for (char **word = words; *word; word++) {
        g_autofree char *expanded = **word ? expand(reader, *word) : g_strdup("");
        g_autofree char *place = *expanded == '/' ? location_resolve(expanded) : NULL;
        if (place && g_strv_contains(places, place))
            return true;
    }
    return false;
}

/* `pip install .` puts the project where every tree's Python finds it. */
static bool build_installs_into(const char *build, const char *path)
{
    static const char *const pythons[] = { "python", "pypy", "pytest", NULL };
    return is_one_of(path, pythons) && !strstr(build, "venv") &&
           g_regex_match_simple("pip[0-9.]* install[^;&|]* ['\"]?\\.(?![\\w.])", build, 0, 0);
}

static bool is_shared(const Reader *reader, const char *path)
{
    const Surroundings *around = reader->around;
    GStatBuf status;
    if (location_leads_into(path, around->checkout))
        return true;
    if (!around->build || g_stat(path, &status) != 0)
        return false;
    bool is_system = location_leads_into(path, "/usr/bin") || location_leads_into(path, "/bin");
    return status.st_ctime > around->built_since / G_USEC_PER_SEC ||
           build_installs_into(around->build, path) || (!is_system && build_names(reader, path));
}

static bool is_in_checkout(const Reader *reader, const char *word)
{
    g_autofree char *expanded = expand(reader, word);
    g_autofree char *path = g_canonicalize_filename(expanded, reader->directory);
    return location_leads_into(path, reader->around->checkout) &&
           !location_leads_into(path, reader->around->root);
}

static bool loads_from_checkout(const Reader *reader)
{
    static const char *const names[] = { "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "PYTHONPATH",
                                         "NODE_PATH",       "CLASSPATH",         "PERL5LIB",
                                         "RUBYLIB" };
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const char *value = variable(reader, names[i]);
        g_auto(GStrv) folders = g_strsplit(value ? value : "", ":", 0);
        for (char **folder = folders; *folder; folder++)
            if (**folder && is_in_checkout(reader, *folder))
                return true;
    }
    return false;
}

static Provenance read_script(const Reader *reader, const char *path, bool is_shell)
{
    g_autofree char *text = file_read_text(path, SCRIPT_LIMIT_BYTES, NULL);
    if (!text || reader->depth == DEEPEST_SCRIPT ||
        !(is_shell || g_regex_match_simple("^#!.*sh\\b", text, 0, 0)))
        return PROVENANCE_UNKNOWN;
    Reader inner = { reader->entry, reader->around, g_strdup(reader->directory),
                     reader->depth + 1 };
    Provenance provenance = read_commands(&inner, text);
    g_free(inner.directory);
    return provenance;
}

/* `previous` is the last word before it that was not an option. */
static Provenance read_word(const Reader *reader, const char *previous, const char *word)
{
    bool is_shell = is_one_of(previous, shells);
    g_autofree char *path = find_code(reader, word, is_shell || is_one_of(previous, interpreters));
    if (path && location_leads_into(path, reader->around->root)) {
        Provenance inner = read_script(reader, path, is_shell);
        return MAX(PROVENANCE_OWN, inner);
    }
    if (path && is_shared(reader, path))
        return PROVENANCE_SHARED;
    bool runs_project = is_one_of(word, project_tools) ||
                        (g_str_equal(word, "-m") && is_one_of(previous, interpreters));
    return runs_project && location_leads_into(reader->directory, reader->around->root)
               ? PROVENANCE_OWN
               : PROVENANCE_UNKNOWN;
}

static Provenance read_commands(Reader *reader, const char *text)
{
    Provenance provenance = loads_from_checkout(reader) ? PROVENANCE_SHARED : PROVENANCE_UNKNOWN;
    g_auto(GStrv) words = g_strsplit_set(text, COMMAND_WORD_BREAKS, 0);
    const char *previous = "-";
    for (char **word = words; *word; word++) {
        if (**word == '\0')
            continue;
        if (g_str_equal(previous, "cd")) {
            if (is_in_checkout(reader, *word))
                return PROVENANCE_SHARED;
            g_autofree char *target = expand(reader, *word);
            g_autofree char *from = reader->directory;
            reader->directory = g_canonicalize_filename(target, from);
        }
        Provenance found = read_word(reader, previous, *word);
        provenance = MAX(provenance, found);
        previous = **word == '-' && !g_str_equal(*word, "-c") ? previous : *word;
    }
    return provenance;
}

Provenance provenance_of(const Entry *entry, const Surroundings *surroundings)
{
    const char *const commands[] = { entry->command, entry->run };
    Provenance provenance = PROVENANCE_UNKNOWN;
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        Reader reader = { entry, surroundings, g_strdup(surroundings->root), 0 };
        Provenance found = commands[i] ? read_commands(&reader, commands[i]) : PROVENANCE_UNKNOWN;
        provenance = MAX(provenance, found);
        g_free(reader.directory);
    }
    return provenance;
}
