/* Talking to the Actions runner, which needs no token. Outside Actions these do nothing. */
#pragma once

#include "github/context.h"
#include "model/verdict.h"
#include "report/report.h"

/* Between these two calls the runner obeys nothing that this process prints, so a benchmark's
 * name or output cannot act as a workflow command. The lines that do it go to stderr, and also to
 * stdout unless that is JSON (which must escape "##[") or Markdown on its way into a file.
 * Closing a fence that is not open does nothing. */
void github_fence_open(ReportFormat stdout_format);
void github_fence_close(void);

/* Writes the step summary, the step outputs and the annotations, the last through any fence.
 * Whatever goes wrong is only added to `warnings`, as a string that the array must free. */
void github_tell_runner(const GithubContext *context, const Verdict *verdict, GPtrArray *warnings);

/* The job's clone is about to vanish, so this leaves a run that could not be pushed in RUNNER_TEMP,
 * for `history import`, and names the folder in the step outputs, for the action to upload. */
bool github_keep_unpushed(const Run *run, GError **error);

/* Shows a warning on the workflow run's page, as nobody reads the log of a job that passed. */
void github_flag_warning(const char *text);
