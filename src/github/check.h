/* The verdict on a commit, in either form that a branch rule can require. Both are named
 * "benchgate (TESTBED)". */
#pragma once

#include "github/client.h"
#include "model/verdict.h"

bool github_post_check_run(GithubClient *client, const GithubContext *context,
                           const Verdict *verdict, GError **error);

bool github_post_status(GithubClient *client, const GithubContext *context, const Verdict *verdict,
                        GError **error);

/* "success", "neutral" or "failure". */
const char *github_conclusion(const Verdict *verdict);
