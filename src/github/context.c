#include "github/context.h"

#include <string.h>

#include "git/ancestry.h"
#include "git/remote.h"
#include "github/payload.h"
#include "util/error.h"
#include "util/file.h"
#include "util/limits.h"
#include "util/units.h"

#define BRANCH_PREFIX "refs/heads/"

enum {
    DEFAULT_PATIENCE_S = 30,
    SHORTEST_SECRET = 8, /* hiding a shorter "token" would only garble ordinary words */
};

/* The variable's value, or `fallback` where it is unset or empty. */
static const char *variable(const char *name, const char *fallback)
{
    const char *value = g_getenv(name);
    return value && *value ? value : fallback;
}

static char *base_url(const char *name, const char *fallback)
{
    char *url = g_strdup(variable(name, fallback));
    if (g_str_has_suffix(url, "/"))
        url[strlen(url) - 1] = '\0';
    return url;
}

char *github_repository_url(void)
{
    const char *repository = variable("GITHUB_REPOSITORY", NULL);
    g_autofree char *server = base_url("GITHUB_SERVER_URL", "https://github.com");
    return repository ? g_strconcat(server, "/", repository, NULL) : NULL;
}

static void read_addresses(GithubContext *context)
{
    context->api_url = base_url("GITHUB_API_URL", "https://api.github.com");
    context->repository = g_strdup(variable("GITHUB_REPOSITORY", NULL));
    g_autofree char *web_url = github_repository_url();
    const char *run = variable("GITHUB_RUN_ID", NULL);
    if (web_url && run)
        context->run_url = g_strconcat(web_url, "/actions/runs/", run, NULL);
}

static bool read_comment_setting(GithubContext *context, GError **error)
{
    static const char *const names[] = { "changed", "always", "never" };
    const char *value = variable("BENCHGATE_COMMENT", names[GITHUB_COMMENT_CHANGED]);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        if (g_str_equal(value, names[i])) {
            context->comment = i;
            return true;
        }
    }
    return error_set(error, "BENCHGATE_COMMENT is '%s'; it must be changed, always or never",
                     value);
}

static bool read_settings(GithubContext *context, GError **error)
{
    const char *token = variable("GITHUB_TOKEN", NULL);
    /* A secret that was pasted in often ends in a newline. */
    context->token = token ? g_strstrip(g_strdup(token)) : NULL;
    context->login = g_strdup(variable("BENCHGATE_GITHUB_LOGIN", NULL));
    context->rerun = !g_str_equal(variable("GITHUB_RUN_ATTEMPT", "1"), "1");
    context->patience_s = DEFAULT_PATIENCE_S;
    const char *patience = variable("BENCHGATE_GITHUB_PATIENCE", NULL);
    if (patience && !units_parse_duration(patience, &context->patience_s, error))
        return error_prefix(error, "BENCHGATE_GITHUB_PATIENCE: ");
    return read_comment_setting(context, error);
}

static json_t *load_payload(GError **error)
{
    const char *path = variable("GITHUB_EVENT_PATH", NULL);
    if (!path)
        return json_object();
    g_autofree char *text = file_read_text(path, LIMIT_FILE_BYTES, error);
    if (!text)
        return NULL;
    json_error_t problem;
    json_t *payload = json_loads(text, JSON_ALLOW_NUL, &problem);
    if (!payload)
        error_set(error, "%s:%d:%d: %s", path, problem.line, problem.column, problem.text);
    return payload;
}

/* What a reader of one kind of event has to go on. */
typedef struct {
    const json_t *payload;
    const Git *git;  /* or NULL */
    const char *sha; /* GITHUB_SHA, or NULL */
    const char *ref;
} Event;

static bool on_default_branch(const Event *event)
{
    const char *trunk = payload_text(event->payload, "repository.default_branch");
    if (!trunk && event->git)
        trunk = git_trunk(event->git);
    return g_str_has_prefix(event->ref, BRANCH_PREFIX) &&
           g_strcmp0(event->ref + strlen(BRANCH_PREFIX), trunk) == 0;
}

/* A deleted repository is null, and counts as another one. */
static bool is_other_repository(const Event *event, const char *path)
{
    const json_t *head = payload_at(event->payload, path);
    gint64 head_id = payload_id(head, "id"), own_id = payload_id(event->payload, "repository.id");
    return json_is_null(head) || (head_id && own_id && head_id != own_id);
}

static void read_other(GithubContext *context, const Event *event)
{
    context->commit = g_strdup(event->sha);
}

static void read_push(GithubContext *context, const Event *event)
{
    /* The job of a deletion checks out trunk, but `before` is the deleted branch's tip. */
    if (json_is_true(payload_at(event->payload, "deleted")))
        return;
    /* For an annotated tag, `after` is the tag object. */
    const char *after = payload_commit(event->payload, "after");
    bool is_tag = g_str_has_prefix(event->ref, "refs/tags/");
    context->commit = g_strdup(after && !is_tag ? after : event->sha);
    context->trunk = on_default_branch(event);
    if (context->trunk && !json_is_true(payload_at(event->payload, "forced")))
        context->base = g_strdup(payload_commit(event->payload, "before"));
}

static void read_schedule(GithubContext *context, const Event *event)
{
    context->commit = g_strdup(event->sha);
    /* Schedules run nowhere else, and their payload need not describe the repository. */
    context->trunk = !payload_at(event->payload, "repository") || on_default_branch(event);
}

static void read_dispatch(GithubContext *context, const Event *event)
{
    context->commit = g_strdup(event->sha);
    context->trunk = on_default_branch(event);
}

/* What the checked-out commit is a change to. The payload's base can be behind the test merge's,
 * and ahead of where the head itself left trunk. */
static char *pull_request_base(const Event *event, const char *head)
{
    const char *stated = payload_commit(event->payload, "pull_request.base.sha");
    g_autoptr(GitCommit) here =
        event->git && head ? git_read_commit(event->git, "HEAD", NULL) : NULL;
    if (here && g_strv_length(here->parents) == 2 && g_str_equal(here->parents[1], head))
        return g_strdup(here->parents[0]);
    char *fork_point = NULL;
    if (here && stated && g_str_equal(here->id, head) && git_fetch_commit(event->git, stated, NULL))
        fork_point = git_merge_base(event->git, stated, head, NULL);
    return fork_point ? fork_point : g_strdup(stated);
}

static void read_pull_request(GithubContext *context, const Event *event)
{
    context->commit = g_strdup(payload_commit(event->payload, "pull_request.head.sha"));
    context->pull = payload_id(event->payload, "number");
    if (!context->pull)
        context->pull = payload_id(event->payload, "pull_request.number");
    context->fork = is_other_repository(event, "pull_request.head.repo");
    context->base = pull_request_base(event, context->commit);
}

static void read_merge_group(GithubContext *context, const Event *event)
{
    context->commit = g_strdup(payload_commit(event->payload, "merge_group.head_sha"));
    context->base = g_strdup(payload_commit(event->payload, "merge_group.base_sha"));
    /* Only the queue's branch names the pull request: gh-readonly-queue/main/pr-7-SHA. */
    const char *branch = payload_text(event->payload, "merge_group.head_ref");
    const char *entry = g_strrstr(branch ? branch : event->ref, "/pr-");
    if (entry)
        context->pull = g_ascii_strtoll(entry + strlen("/pr-"), NULL, 10);
}

static void read_workflow_run(GithubContext *context, const Event *event)
{
    const json_t *run = payload_at(event->payload, "workflow_run");
    context->commit = g_strdup(payload_commit(run, "head_sha"));
    context->fork = is_other_repository(event, "workflow_run.head_repository");
    context->head_repository_id = payload_id(run, "head_repository.id");
    const char *name = payload_text(run, "head_repository.full_name");
    const char *owner = name ? name : payload_text(run, "head_repository.owner.login");
    const char *branch = payload_text(run, "head_branch");
    if (owner && branch)
        context->head_label = g_strdup_printf("%.*s:%s", (int)strcspn(owner, "/"), owner, branch);
}

static const struct {
    const char *name;
    void (*read)(GithubContext *context, const Event *event);
} events[] = {
    [GITHUB_EVENT_OTHER] = { "", read_other },
    [GITHUB_EVENT_PUSH] = { "push", read_push },
    [GITHUB_EVENT_SCHEDULE] = { "schedule", read_schedule },
    [GITHUB_EVENT_WORKFLOW_DISPATCH] = { "workflow_dispatch", read_dispatch },
    [GITHUB_EVENT_PULL_REQUEST] = { "pull_request", read_pull_request },
    [GITHUB_EVENT_PULL_REQUEST_TARGET] = { "pull_request_target", read_other },
    [GITHUB_EVENT_MERGE_GROUP] = { "merge_group", read_merge_group },
    [GITHUB_EVENT_WORKFLOW_RUN] = { "workflow_run", read_workflow_run },
};

static bool read_event(GithubContext *context, const Git *git, GError **error)
{
    g_autoptr(json_t) payload = load_payload(error);
    if (!payload)
        return error_prefix(error, "cannot read the event in GITHUB_EVENT_PATH: ");
    for (size_t i = 0; i < G_N_ELEMENTS(events); i++)
        if (g_str_equal(variable("GITHUB_EVENT_NAME", ""), events[i].name))
            context->event = i;

    const char *sha = variable("GITHUB_SHA", NULL);
    const char *ref = payload_text(payload, "ref");
    Event event = {
        .payload = payload,
        .git = git,
        .sha = payload_is_commit(sha) ? sha : NULL,
        .ref = variable("GITHUB_REF", ref ? ref : ""),
    };
    events[context->event].read(context, &event);
    if (g_strcmp0(context->base, context->commit) == 0)
        g_clear_pointer(&context->base, g_free);
    return true;
}

bool github_in_actions(void)
{
    return g_str_equal(variable("GITHUB_ACTIONS", ""), "true");
}

GithubContext *github_context_new(const Git *git, GError **error)
{
    g_autoptr(GithubContext) context = g_new0(GithubContext, 1);
    context->active = github_in_actions();
    if (context->active) {
        read_addresses(context);
        if (!read_settings(context, error) || !read_event(context, git, error))
            return NULL;
    }
    return g_steal_pointer(&context);
}

void github_context_free(GithubContext *context)
{
    if (!context)
        return;
    g_free(context->commit);
    g_free(context->base);
    g_free(context->head_label);
    g_free(context->run_url);
    g_free(context->api_url);
    g_free(context->repository);
    g_free(context->token);
    g_free(context->login);
    g_free(context);
}

bool github_is_proposal(const GithubContext *context)
{
    return context->event == GITHUB_EVENT_PULL_REQUEST ||
           context->event == GITHUB_EVENT_PULL_REQUEST_TARGET ||
           context->event == GITHUB_EVENT_MERGE_GROUP ||
           context->event == GITHUB_EVENT_WORKFLOW_RUN;
}

char *github_redact(const GithubContext *context, const char *text)
{
    GString *redacted = g_string_new(text);
    if (context->token && strlen(context->token) >= SHORTEST_SECRET)
        g_string_replace(redacted, context->token, "***", 0);
    return g_string_free(redacted, FALSE);
}
