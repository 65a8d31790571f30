/* Telling GitHub a verdict, with the job's token. */
#pragma once

#include "github/context.h"
#include "model/verdict.h"

/* Posts a check run, or a commit status if the token cannot create checks; keeps the pull
 * request's comment up to date; and when trunk regressed, says so on the pull request that merged
 * the commit. Does nothing outside Actions. Whatever goes wrong is only added to `warnings`, as a
 * string that the array must free. */
void github_publish(const GithubContext *context, const Verdict *verdict, GPtrArray *warnings);
