#include "measure/environment.h"

#include <string.h>

#include "git/git.h"

/* A shorter value, such as "1" or "true", is no secret and turns up everywhere by chance. */
enum { SHORTEST_SECRET = 6 };

/* GitHub starts a job's token with this, so it can be told under any name. */
#define JOB_TOKEN_PREFIX "ghs_"

static const char *const token_names[] = {
    "GITHUB_TOKEN",
    "GH_TOKEN",
    "GITHUB_ENTERPRISE_TOKEN",
    "GH_ENTERPRISE_TOKEN",
    "INPUT_TOKEN",
    "INPUT_GITHUB-TOKEN",
    "INPUT_GITHUB_TOKEN",
    "ACTIONS_RUNTIME_TOKEN",
    "ACTIONS_ID_TOKEN_REQUEST_TOKEN",
    NULL,
};

static bool is_secret(const char *value)
{
    return value && strlen(value) >= SHORTEST_SECRET;
}

static bool holds_token(const char *name)
{
    const char *value = g_getenv(name);
    return value &&
           (g_strv_contains(token_names, name) || g_str_has_prefix(value, JOB_TOKEN_PREFIX));
}

/* Takes `environment`, and returns it without `name` and without any copy of that one's value. */
static char **withhold(char **environment, const char *name)
{
    const char *token = g_getenv(name);
    size_t kept = 0;
    for (char **variable = environment; *variable; variable++) {
        if (is_secret(token) && strstr(*variable, token))
            g_free(*variable);
        else
            environment[kept++] = *variable;
    }
    environment[kept] = NULL;
    return g_environ_unsetenv(environment, name);
}

static char **inherited_environment(void)
{
    char **environment = git_clear_environment(g_get_environ());
    g_auto(GStrv) names = g_listenv();
    for (char **name = names; *name; name++)
        if (holds_token(*name))
            environment = withhold(environment, *name);
    return environment;
}

char **environment_for_command(const char *directory, const char *const *env,
                               const Placeholders *values)
{
    char **environment = g_environ_setenv(inherited_environment(), "PWD", directory, true);
    /* So that a compiler which is killed leaves its temporary files where they get removed. */
    environment = g_environ_setenv(environment, "TMPDIR", values->scratch, true);
    for (; env && *env; env++) {
        g_auto(GStrv) parts = g_strsplit(*env, "=", 2);
        g_autofree char *value = placeholders_fill(parts[1], values);
        environment = g_environ_setenv(environment, parts[0], value, true);
    }
    return environment;
}

static void redact(GString *text, const char *name, const char *value)
{
    g_autofree char *reference = g_strconcat("$", name, NULL);
    if (is_secret(value))
        g_string_replace(text, value, reference, 0);
}

char *environment_redact(const char *text, const char *const *env)
{
    if (!text)
        return NULL;
    GString *redacted = g_string_new(text);
    g_auto(GStrv) names = g_listenv();
    for (char **name = names; *name; name++)
        if (holds_token(*name))
            redact(redacted, *name, g_getenv(*name));
    for (; env && *env; env++) {
        g_auto(GStrv) parts = g_strsplit(*env, "=", 2);
        redact(redacted, parts[0], parts[1]);
    }
    return g_string_free(redacted, FALSE);
}
