#include "git/credentials.h"

#include <string.h>
#include <unistd.h>

#include "git/process.h"

#define DEFAULT_SERVER "https://github.com"
#define STALL_SECONDS "30"

static const char *variable(const char *name)
{
    const char *value = g_getenv(name);
    return value && *value ? value : NULL;
}

static char *encoded_login(const char *token)
{
    g_autofree char *login = g_strconcat("x-access-token:", token, NULL);
    return g_base64_encode((const guchar *)login, strlen(login));
}

/* Settings go through the environment because arguments are there for all to see. */
static char **add_setting(char **environment, const char *key, const char *value)
{
    const char *count = g_environ_getenv(environment, "GIT_CONFIG_COUNT");
    unsigned index = count ? g_ascii_strtoull(count, NULL, 10) : 0;
    g_autofree char *key_name = g_strdup_printf("GIT_CONFIG_KEY_%u", index);
    g_autofree char *value_name = g_strdup_printf("GIT_CONFIG_VALUE_%u", index);
    g_autofree char *new_count = g_strdup_printf("%u", index + 1);
    environment = g_environ_setenv(environment, key_name, key, true);
    environment = g_environ_setenv(environment, value_name, value, true);
    return g_environ_setenv(environment, "GIT_CONFIG_COUNT", new_count, true);
}

const char *credentials_remote_url(const Git *git)
{
    const GPtrArray *remotes = git->state->remotes;
    if (remotes->len == 0)
        return NULL;
    g_autofree char *key = g_strdup_printf("remote.%s.url", (const char *)remotes->pdata[0]);
    return git_config(git, key);
}

static bool has_own_credentials(const Git *git, const char *origin)
{
    const char *url = credentials_remote_url(git);
    if (!url || !g_str_has_prefix(url, "http"))
        url = origin;
    if (g_regex_match_simple("^https?://[^/]*@", url, 0, 0))
        return true;
    g_autofree char *header =
        git_ask(git, ARGUMENTS("config", "--get-urlmatch", "http.extraheader", url));
    if (header && g_regex_match_simple("^authorization:", header, G_REGEX_CASELESS, 0))
        return true;
    /* A runner's image may name a credential helper, but has stored nothing in it. */
    if (variable("GITHUB_ACTIONS"))
        return false;
    g_autofree char *helper =
        git_ask(git, ARGUMENTS("config", "--get-urlmatch", "credential.helper", url));
    return helper != NULL;
}

static char *server_origin(void)
{
    const char *server = variable("GITHUB_SERVER_URL");
    g_autoptr(GUri) uri = g_uri_parse(server ? server : DEFAULT_SERVER, G_URI_FLAGS_NONE, NULL);
    if (!uri || !g_uri_get_host(uri))
        return NULL;
    return g_uri_join(G_URI_FLAGS_NONE, g_uri_get_scheme(uri), NULL, g_uri_get_host(uri),
                      g_uri_get_port(uri), "/", NULL, NULL);
}

static char **add_token(const Git *git, char **environment)
{
    const char *token = variable("GITHUB_TOKEN");
    g_autofree char *origin = server_origin();
    if (!token || !origin || has_own_credentials(git, origin))
        return environment;
    g_autofree char *login = encoded_login(token);
    g_autofree char *header = g_strconcat("AUTHORIZATION: basic ", login, NULL);
    g_autofree char *header_key = g_strdup_printf("http.%s.extraheader", origin);
    /* Git would take the header along to wherever a redirect leads. */
    g_autofree char *redirect_key = g_strdup_printf("http.%s.followRedirects", origin);
    return add_setting(add_setting(environment, header_key, header), redirect_key, "false");
}

static char **forbid_prompts(const Git *git, char **environment)
{
    environment = g_environ_setenv(environment, "GIT_TERMINAL_PROMPT", "0", true);
    environment = g_environ_setenv(environment, "GCM_INTERACTIVE", "never", true);
    if (variable("GIT_SSH") || git_config(git, "core.sshcommand"))
        return environment;
    return g_environ_setenv(environment, "GIT_SSH_COMMAND",
                            "ssh -o BatchMode=yes -o ConnectTimeout=" STALL_SECONDS
                            " -o ServerAliveInterval=" STALL_SECONDS,
                            false);
}

char **credentials_environment(const Git *git)
{
    GitState *state = git->state;
    if (state->network_environment)
        return state->network_environment;

    /* Set at once, as add_token() runs git, which in a partial clone comes back here. */
    state->network_environment = g_get_environ();
    char **environment = add_token(git, g_get_environ());
    if (variable("CI") || variable("GITHUB_ACTIONS") || !isatty(STDERR_FILENO))
        environment = forbid_prompts(git, environment);
    if (!git_config(git, "http.lowspeedtime")) {
        environment = g_environ_setenv(environment, "GIT_HTTP_LOW_SPEED_LIMIT", "1", false);
        environment =
            g_environ_setenv(environment, "GIT_HTTP_LOW_SPEED_TIME", STALL_SECONDS, false);
    }
    g_strfreev(state->network_environment);
    state->network_environment = environment;
    return environment;
}

/* Git writes down the URLs that it derives from this one, so a login is put in only on use. */
static char **add_parent_url(char **environment, const char *url)
{
    g_auto(GStrv) parts = g_regex_split_simple("^(https?://)([^/]*@)([^/]*/)", url, G_REGEX_RAW, 0);
    enum { SCHEME = 1, LOGIN, HOST, PATH };
    if (g_strv_length(parts) <= PATH)
        return add_setting(environment, "remote.origin.url", url);
    g_autofree char *server = g_strconcat(parts[SCHEME], parts[HOST], NULL);
    g_autofree char *anonymous = g_strconcat(server, parts[PATH], NULL);
    g_autofree char *rule =
        g_strconcat("url.", parts[SCHEME], parts[LOGIN], parts[HOST], ".insteadOf", NULL);
    return add_setting(add_setting(environment, "remote.origin.url", anonymous), rule, server);
}

char **credentials_for_submodules(const Git *git)
{
    static const char carried[] = "^((http|url|credential|protocol)\\.|core\\.sshcommand$)";
    const char *url = credentials_remote_url(git);
    char **environment = g_strdupv(credentials_environment(git));
    environment = add_parent_url(environment, url ? url : git->root);
    const GitCall list = { .arguments = ARGUMENTS("config", "--local", "--includes", "-z",
                                                  "--get-regexp", carried) };
    g_auto(GStrv) settings = git_records(git, &list, 0, NULL);
    for (char **setting = settings; settings && *setting; setting++) {
        g_auto(GStrv) pair = g_strsplit(*setting, "\n", 2);
        environment = add_setting(environment, pair[0], pair[1] ? pair[1] : "true");
    }
    return environment;
}

char *credentials_redact(const char *text)
{
    g_autoptr(GRegex) user = g_regex_new("://[^/\\s]*@", G_REGEX_RAW, 0, NULL);
    g_autofree char *anonymous = g_regex_replace_literal(user, text, -1, 0, "://", 0, NULL);
    GString *redacted = g_string_new(anonymous);
    const char *token = variable("GITHUB_TOKEN");
    if (token) {
        g_autofree char *login = encoded_login(token);
        g_string_replace(redacted, login, "***", 0);
        g_string_replace(redacted, token, "***", 0);
    }
    return g_string_free(redacted, FALSE);
}
