/* Finding pull requests. */
#pragma once

#include "github/client.h"

/* Returns the pull requests that brought `commit` to the default branch, as a JSON array. */
json_t *github_merged_pulls(GithubClient *client, const char *commit, GError **error);

/* Under workflow_run, returns the open pull requests whose head is the event's commit in the
 * event's repository, as a JSON array. The event itself lists none for a fork. */
json_t *github_pulls_of_run(GithubClient *client, const GithubContext *context, GError **error);
