#include "git/remote.h"

#include <string.h>

#include "git/credentials.h"
#include "git/process.h"
#include "git/refs.h"
#include "git/transfer.h"
#include "util/error.h"

#define BRANCH_PREFIX "refs/heads/"

static const char *const usual_trunks[] = { "main", "master", "trunk", "develop", "default", NULL };

const char *git_remote(const Git *git)
{
    return git->state->remotes->len ? git->state->remotes->pdata[0] : NULL;
}

void git_prefer_remote(Git *git, const char *name)
{
    GPtrArray *remotes = git->state->remotes;
    guint index = 0;
    if (!g_ptr_array_find_with_equal_func(remotes, name, g_str_equal, &index))
        return;
    g_ptr_array_insert(remotes, 0, g_ptr_array_steal_index(remotes, index));
    g_clear_pointer(&git->state->trunk, g_free);
    g_clear_pointer(&git->state->network_environment, g_strfreev);
}

char *git_web_url(const Git *git)
{
    static const struct {
        const char *pattern, *replacement;
    } forms[] = {
        { "^(https?://)(?:[^/]*@)?([^/]+)/([^?#]+?)(?:\\.git)?/*(?:[?#].*)?$", "\\1\\2/\\3" },
        { "^(?:ssh|git)://(?:[^/]*@)?([^/:]+)(?::\\d+)?/(.+?)(?:\\.git)?/*$", "https://\\1/\\2" },
        { "^(?:[^/]*@)?([^/:@]+):(?!//)/?(.+?)(?:\\.git)?/*$", "https://\\1/\\2" },
    };
    const char *url = credentials_remote_url(git);
    for (size_t i = 0; url && i < G_N_ELEMENTS(forms); i++) {
        g_autoptr(GRegex) form = g_regex_new(forms[i].pattern, G_REGEX_RAW, 0, NULL);
        if (g_regex_match(form, url, 0, NULL))
            return g_regex_replace(form, url, -1, 0, forms[i].replacement, 0, NULL);
    }
    return NULL;
}

static char *copies_prefix(const Git *git)
{
    return g_strdup_printf("refs/remotes/%s/", git_remote(git));
}

static char *trunk_as_cloned(const Git *git)
{
    if (!git_remote(git))
        return NULL;
    g_autofree char *prefix = copies_prefix(git);
    g_autofree char *head = g_strconcat(prefix, "HEAD", NULL);
    g_autofree char *target = git_ask(git, ARGUMENTS("for-each-ref", "--format=%(symref)", head));
    return target && g_str_has_prefix(target, prefix) ? g_strdup(target + strlen(prefix)) : NULL;
}

static char *trunk_as_served(const Git *git)
{
    static const char prefix[] = "ref: " BRANCH_PREFIX;
    if (!git_remote(git))
        return NULL;
    const GitCall call = { .arguments = ARGUMENTS("ls-remote", "--symref", git_remote(git), "HEAD"),
                           .network = true };
    g_autofree char *answer = git_text(git, &call, NULL);
    if (!answer || !g_str_has_prefix(answer, prefix))
        return NULL;
    const char *name = answer + strlen(prefix);
    return g_strndup(name, strcspn(name, "\t"));
}

static char *usual_branch_under(const Git *git, const char *prefix)
{
    g_autoptr(GHashTable) refs = git_read_refs(git, ARGUMENTS(prefix), NULL);
    for (const char *const *name = usual_trunks; refs && *name; name++) {
        g_autofree char *ref = g_strconcat(prefix, *name, NULL);
        if (g_hash_table_contains(refs, ref))
            return g_strdup(*name);
    }
    return NULL;
}

static char *likeliest_trunk(const Git *git)
{
    g_autofree char *copies = git_remote(git) ? copies_prefix(git) : NULL;
    char *name = copies ? usual_branch_under(git, copies) : NULL;
    if (!name)
        name = usual_branch_under(git, BRANCH_PREFIX);
    if (!name)
        name = git_current_branch(git);
    return name ? name : g_strdup(usual_trunks[0]);
}

const char *git_trunk(const Git *git)
{
    GitState *state = git->state;
    if (!state->trunk)
        state->trunk = trunk_as_cloned(git);
    if (!state->trunk)
        state->trunk = trunk_as_served(git);
    if (!state->trunk)
        state->trunk = likeliest_trunk(git);
    return state->trunk;
}

/* Returns the commit of a full ref name on the remote. No local ref keeps it. */
static char *fetch_ref(const Git *git, const char *ref, GError **error)
{
    if (!git_remote(git)) {
        error_set(error, "there is no remote to fetch %s from", ref);
        return NULL;
    }
    const GitCall call = { .arguments = ARGUMENTS("ls-remote", git_remote(git), ref),
                           .network = true };
    g_auto(GStrv) lines = git_records(git, &call, '\n', error);
    if (!lines)
        return NULL;
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) fields = g_strsplit(*line, "\t", 2);
        if (g_strcmp0(fields[1], ref) == 0)
            return git_fetch_commit(git, fields[0], error) ? g_strdup(fields[0]) : NULL;
    }
    error_set(error, "the remote '%s' has no %s", git_remote(git), ref);
    return NULL;
}

char *git_trunk_commit(const Git *git, GError **error)
{
    const char *trunk = git_trunk(git);
    g_autofree char *ref = g_strconcat(BRANCH_PREFIX, trunk, NULL);
    char *commit = NULL;
    if (git_remote(git)) {
        g_autofree char *prefix = copies_prefix(git);
        g_autofree char *copy = g_strconcat(prefix, trunk, NULL);
        commit = git_resolve(git, copy, NULL);
        if (!commit)
            commit = fetch_ref(git, ref, NULL);
    }
    if (!commit)
        commit = git_resolve(git, ref, NULL);
    if (!commit)
        error_set(error, "cannot find the trunk branch '%s', here or on the remote", trunk);
    return commit;
}

bool git_fetch_commit(const Git *git, const char *commit, GError **error)
{
    if (!g_regex_match_simple("^[0-9a-f]{40}([0-9a-f]{24})?\\z", commit, G_REGEX_RAW, 0))
        return error_set(error, "'%s' is not the full id of a commit", commit);
    g_autofree char *here = git_resolve(git, commit, NULL);
    if (here)
        return true;
    if (!git_remote(git))
        return error_set(error, "commit %s is not here, and there is no remote to ask", commit);
    return git_fetch_commits(git, ARGUMENTS(commit), 1, error) ||
           error_prefix(error, "cannot fetch commit %s: ", commit);
}
