/* What `check` and `report` both do with a verdict and its run. */
#pragma once

#include "cmd/cmd.h"
#include "github/context.h"
#include "history/store.h"

/* Prints each of `warnings`, and empties the array. */
void deliver_warnings(GPtrArray *warnings);

/* Tells the Actions runner, and with `post` GitHub itself. Trouble there is only a warning. */
void deliver_to_github(const GithubContext *github, const Verdict *verdict, bool post);

/* Records `run`, whose metrics carry their statuses, and with `push` sends all that waits. A push
 * that fails is only a warning, since the run waits for the next. `once` skips a run that the
 * branch already holds. */
bool deliver_run(HistoryStore *store, const Run *run, bool once, bool push, GError **error);
