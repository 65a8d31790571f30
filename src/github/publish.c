#include "github/publish.h"

#include <string.h>

#include "github/check.h"
#include "github/comment.h"
#include "github/payload.h"
#include "github/pulls.h"
#include "report/report.h"

#define ACTIONS_LOGIN "github-actions[bot]"

typedef struct {
    const GithubContext *context;
    const Verdict *verdict;
    GithubClient *client;
    GPtrArray *warnings;
    bool personal_token; /* as opposed to an app's, such as the job's own */
} Publisher;

static void warn(GPtrArray *warnings, const char *what, const GError *cause)
{
    g_ptr_array_add(warnings, g_strdup_printf("could not %s: %s", what, cause->message));
}

static void post_check(Publisher *self)
{
    g_autoptr(GError) error = NULL;
    if (github_post_check_run(self->client, self->context, self->verdict, &error))
        return;
    self->personal_token = strstr(error->message, "authenticate via a GitHub App") ||
                           strstr(error->message, "personal access token");
    bool refused = g_error_matches(error, GITHUB_ERROR, GITHUB_ERROR_FORBIDDEN) ||
                   g_error_matches(error, GITHUB_ERROR, GITHUB_ERROR_NOT_FOUND);
    g_autoptr(GError) status_error = NULL;
    if (refused && github_post_status(self->client, self->context, self->verdict, &status_error))
        return;
    warn(self->warnings, "post the check to GitHub", error);
    if (status_error)
        warn(self->warnings, "post a commit status instead", status_error);
}

static char *own_login(const Publisher *self)
{
    if (self->context->login)
        return g_strdup(self->context->login);
    char *owner = self->personal_token ? github_token_owner(self->client, NULL) : NULL;
    return owner ? owner : g_strdup(ACTIONS_LOGIN);
}

/* Completes `comment`, whose text so far is a preface, and puts it on each of `pulls`. */
static void comment_on(const Publisher *self, const json_t *pulls, StickyComment comment)
{
    if (json_array_size(pulls) == 0)
        return;
    ReportOptions options = { .limit_bytes = COMMENT_TEXT_BYTES - strlen(comment.text),
                              .run_url = self->context->run_url };
    g_autofree char *report = report_render(self->verdict, REPORT_MARKDOWN, &options);
    g_autofree char *text = g_strconcat(comment.text, report, NULL);
    g_autofree char *key = g_strconcat(comment.key, " ", self->verdict->testbed, NULL);
    g_autofree char *login = own_login(self);
    comment.text = text;
    comment.key = key;
    comment.login = login;
    for (size_t i = 0; i < json_array_size(pulls); i++) {
        g_autoptr(GError) error = NULL;
        comment.pull = payload_id(json_array_get(pulls, i), "number");
        if (!github_put_comment(self->client, &comment, &error))
            warn(self->warnings, "comment on the pull request", error);
    }
}

static bool something_changed(const Verdict *verdict)
{
    return verdict_outcome(verdict) >= OUTCOME_FAIL || verdict_count(verdict, STATUS_IMPROVED) ||
           verdict_count(verdict, STATUS_ACCEPTED);
}

static void comment_on_open_pull(const Publisher *self)
{
    const GithubContext *context = self->context;
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) pulls = context->pull
                                  ? json_pack("[{sI}]", "number", (json_int_t)context->pull)
                                  : github_pulls_of_run(self->client, context, &error);
    if (error)
        warn(self->warnings, "find the pull request", error);
    bool create = context->comment == GITHUB_COMMENT_ALWAYS || something_changed(self->verdict);
    comment_on(
        self, pulls,
        (StickyComment){ .key = "open", .text = "", .create = create, .head = context->commit });
}

static const char *merged_preface(const Publisher *self, bool regressed)
{
    const char *compared = self->verdict->base;
    if (!regressed)
        return "**Trunk was measured again at this merge.**\n\n";
    if (compared && !run_same_commit(compared, self->context->base))
        return "**Trunk regressed in a range of commits that ends with this pull request.** "
               "Any commit since the base named below may be the cause.\n\n";
    return "**Trunk regressed when this pull request was merged.**\n\n";
}

/* A comment of its own, since editing the one from before the merge would notify nobody. */
static void comment_on_merged_pull(const Publisher *self)
{
    bool regressed = verdict_count(self->verdict, STATUS_REGRESSED) > 0;
    /* A second attempt may have a note from the first to take back. */
    if (!regressed && !self->context->rerun)
        return;
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) pulls = github_merged_pulls(self->client, self->context->commit, &error);
    if (error)
        warn(self->warnings, "find the pull request that merged this commit", error);
    const char *preface = merged_preface(self, regressed);
    comment_on(self, pulls,
               (StickyComment){ .key = "merged", .text = preface, .create = regressed });
}

static void post_comment(const Publisher *self)
{
    const GithubContext *context = self->context;
    if (context->comment == GITHUB_COMMENT_NEVER)
        return;
    if (context->trunk)
        comment_on_merged_pull(self);
    else if (context->event == GITHUB_EVENT_PULL_REQUEST ||
             context->event == GITHUB_EVENT_WORKFLOW_RUN)
        comment_on_open_pull(self);
}

static const char *reason_not_to_post(const GithubContext *context)
{
    if (!context->commit)
        return "the event names no commit";
    if (context->event == GITHUB_EVENT_PULL_REQUEST_TARGET)
        return "pull_request_target does not check out the pull request; use pull_request";
    if (context->fork && context->event == GITHUB_EVENT_PULL_REQUEST)
        return "the token of a fork's pull request is read-only; use 'check --save', and "
               "'report' under workflow_run, as the workflows of 'benchgate init' do";
    return NULL;
}

void github_publish(const GithubContext *context, const Verdict *verdict, GPtrArray *warnings)
{
    if (!context->active)
        return;
    g_autoptr(GError) error = NULL;
    const char *reason = reason_not_to_post(context);
    g_autoptr(GithubClient) client = reason ? NULL : github_client_new(context, &error);
    if (!client) {
        reason = reason ? reason : error->message;
        g_ptr_array_add(warnings, g_strconcat("could not post to GitHub: ", reason, NULL));
        return;
    }
    Publisher publisher = {
        .context = context, .verdict = verdict, .client = client, .warnings = warnings
    };
    post_check(&publisher);
    post_comment(&publisher);
}
