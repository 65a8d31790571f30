/* What a GitHub Actions job is about, from its environment and its event's payload. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "git/git.h"

typedef enum {
    GITHUB_EVENT_OTHER,
    GITHUB_EVENT_PUSH,
    GITHUB_EVENT_SCHEDULE,
    GITHUB_EVENT_WORKFLOW_DISPATCH,
    GITHUB_EVENT_PULL_REQUEST,
    GITHUB_EVENT_PULL_REQUEST_TARGET, /* what it has checked out is unknown, so nothing is posted */
    GITHUB_EVENT_MERGE_GROUP,
    GITHUB_EVENT_WORKFLOW_RUN, /* what this job is handed came from somebody else's code */
} GithubEvent;

/* When a pull request gets a new comment. An existing one is kept up to date unless NEVER. */
typedef enum { GITHUB_COMMENT_CHANGED, GITHUB_COMMENT_ALWAYS, GITHUB_COMMENT_NEVER } GithubComment;

/* Outside Actions `active` is false and the rest is empty. A string that is unknown is NULL. */
typedef struct {
    bool active;
    GithubEvent event;
    bool trunk; /* a push to the default branch, or a scheduled or manual run on it */
    bool fork;  /* the commit comes from another repository */
    bool rerun;

    char *commit; /* to report on: for a pull request its head, not the test merge */
    char *base;   /* to confirm against, where the event names one; never `commit` itself */
    gint64 pull;  /* the pull request's number, also in a merge queue; else 0 */

    char *head_label; /* workflow_run: "OWNER:BRANCH", and the id of that repository */
    gint64 head_repository_id;

    char *run_url;    /* this workflow run's page */
    char *api_url;    /* https://api.github.com */
    char *repository; /* OWNER/NAME */
    char *token;

    GithubComment comment; /* BENCHGATE_COMMENT */
    char *login;           /* BENCHGATE_GITHUB_LOGIN: whom the token acts as */
    double patience_s;     /* BENCHGATE_GITHUB_PATIENCE: the most to lose to GitHub's troubles */
} GithubContext;

/* Fails on a payload or a setting that cannot be read. `git` may be NULL; with it, a pull
 * request's `base` suits what is checked out: the test merge's first parent, or the merge base. */
GithubContext *github_context_new(const Git *git, GError **error);
void github_context_free(GithubContext *context);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GithubContext, github_context_free)

/* Whether this process runs in GitHub Actions. */
bool github_in_actions(void);

/* "https://github.com/OWNER/NAME" from the job's environment, or NULL. The caller frees it. */
char *github_repository_url(void);

/* Whether the commit is only proposed for trunk, so that its run must stay out of the history. */
bool github_is_proposal(const GithubContext *context);

/* Returns `text` with asterisks in place of the token; the caller frees it. */
char *github_redact(const GithubContext *context, const char *text);
