#include "git/process.h"

#include <string.h>

#include "git/credentials.h"
#include "util/error.h"

/* Settings that are passed down from one git to the next. They may hold credentials. */
#define SETTING_VARIABLES "^GIT_CONFIG_(PARAMETERS|COUNT|KEY_|VALUE_)"

/* With those, these are what `git rev-parse --local-env-vars` lists. */
static const char *const repository_variables[] = {
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
    "GIT_COMMON_DIR",
    "GIT_CONFIG",
    "GIT_DIR",
    "GIT_GRAFT_FILE",
    "GIT_IMPLICIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_INTERNAL_SUPER_PREFIX",
    "GIT_NO_REPLACE_OBJECTS",
    "GIT_OBJECT_DIRECTORY",
    "GIT_PREFIX",
    "GIT_REPLACE_REF_BASE",
    "GIT_SHALLOW_FILE",
    "GIT_WORK_TREE",
};

static char **without_repository(char **environment)
{
    for (size_t i = 0; i < G_N_ELEMENTS(repository_variables); i++)
        environment = g_environ_unsetenv(environment, repository_variables[i]);
    return environment;
}

char **git_clear_environment(char **environment)
{
    g_auto(GStrv) entries = g_strdupv(environment);
    for (char **entry = entries; entries && *entry; entry++) {
        (*entry)[strcspn(*entry, "=")] = '\0';
        if (g_str_has_prefix(*entry, "GIT_") &&
            g_regex_match_simple(SETTING_VARIABLES, *entry, 0, 0))
            environment = g_environ_unsetenv(environment, *entry);
    }
    return without_repository(environment);
}

static char **environment_for(const Git *git, const GitCall *call)
{
    bool network = git && (call->network || git->state->partial);
    char **environment = network ? g_strdupv(credentials_environment(git)) : g_get_environ();
    /* Only the search for the user's own repository heeds GIT_DIR and its like. */
    if (git || call->directory)
        environment = without_repository(environment);
    /* Some of git's messages are read here, and `git status` must not rewrite the index. */
    environment = g_environ_setenv(environment, "LANGUAGE", "en", true);
    environment = g_environ_setenv(environment, "GIT_OPTIONAL_LOCKS", "0", true);
    for (const char *const *pair = call->variables; pair && *pair; pair += 2)
        environment = g_environ_setenv(environment, pair[0], pair[1], true);
    return environment;
}

SpawnResult *git_spawn(const Git *git, const GitCall *call, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, "git");
    if (git) {
        const char *tree = call->work_tree ? call->work_tree : git->root;
        g_strv_builder_add_many(builder, "-C", tree, "--git-dir", git->state->git_dir,
                                "--work-tree", tree, NULL);
    } else if (call->directory) {
        g_strv_builder_add_many(builder, "-C", call->directory, NULL);
    }
    g_strv_builder_addv(builder, (const char **)call->arguments);
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    g_auto(GStrv) environment = environment_for(git, call);

    SpawnRequest request = {
        .argv = (const char *const *)argv,
        .environment = environment,
        .input = call->input,
        .input_length =
            call->input_length || !call->input ? call->input_length : strlen(call->input),
        .consume = call->consume,
        .data = call->data,
    };
    return spawn_run(&request, error);
}

bool git_explain(const SpawnResult *result, GError **error)
{
    g_autofree char *said = credentials_redact(result->messages->str);
    g_auto(GStrv) lines = g_strsplit_set(said, "\r\n", 0);
    g_autoptr(GString) cause = g_string_new(NULL);
    for (char **line = lines; *line; line++) {
        const char *text = g_strstrip(*line);
        if (g_str_has_prefix(text, "fatal: ") || g_str_has_prefix(text, "error: "))
            text = strchr(text, ' ') + 1;
        if (*text && !g_str_has_prefix(text, "hint:"))
            g_string_append_printf(cause, " %s", text);
    }
    if (cause->len == 0)
        return error_set(error, "git exited with status %d", result->exit_code);
    return error_set(error, "git:%s", cause->str);
}

static SpawnResult *succeed(const Git *git, const GitCall *call, GError **error)
{
    g_autoptr(SpawnResult) result = git_spawn(git, call, error);
    if (!result || (result->exit_code != 0 && !git_explain(result, error)))
        return NULL;
    return g_steal_pointer(&result);
}

bool git_run(const Git *git, const GitCall *call, GError **error)
{
    g_autoptr(SpawnResult) result = succeed(git, call, error);
    return result != NULL;
}

char *git_text(const Git *git, const GitCall *call, GError **error)
{
    g_autoptr(SpawnResult) result = succeed(git, call, error);
    if (!result)
        return NULL;
    return g_strndup(result->output->str,
                     result->output->len - g_str_has_suffix(result->output->str, "\n"));
}

char **git_records(const Git *git, const GitCall *call, char separator, GError **error)
{
    g_autoptr(SpawnResult) result = succeed(git, call, error);
    if (!result)
        return NULL;
    GPtrArray *records = g_ptr_array_new();
    const char *at = result->output->str, *end = at + result->output->len;
    for (const char *stop; (stop = memchr(at, separator, end - at)); at = stop + 1)
        g_ptr_array_add(records, g_strndup(at, stop - at));
    g_ptr_array_add(records, NULL);
    return (char **)g_ptr_array_free(records, FALSE);
}

char *git_ask(const Git *git, const char *const *arguments)
{
    g_autofree char *answer = git_text(git, &(GitCall){ .arguments = arguments }, NULL);
    return answer && *answer ? g_steal_pointer(&answer) : NULL;
}

const char *git_config(const Git *git, const char *key)
{
    return g_hash_table_lookup(git->state->config, key);
}
