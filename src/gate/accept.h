/* Working out what `accept` has to record. */
#pragma once

#include "git/git.h"
#include "model/history.h"

/* Returns Acceptances that name a benchmark, a testbed and the commit of its newest run, in an
 * array that owns them; reason, author and time are the caller's to fill in.
 *
 * With no `patterns`, they cover every open slowdown in `whole`. A pattern (see
 * acceptance_covers()) takes the open slowdowns that it matches or, if there are none, the
 * benchmarks that it matches as they stand. One that matches no benchmark is an error. */
GPtrArray *gate_plan_acceptances(const History *whole, const Git *git, char **patterns,
                                 GError **error);
