/* Result files as the candidate: one run, made of them all. */
#pragma once

#include "model/run.h"

/* Reads and merges the NULL-terminated `paths`; `better` is as for formats_read_run(). The files
 * must be of one commit and one testbed, unless `testbed` names it, and no benchmark may be in two.
 * If any is a shard, every shard must be there. */
Run *gate_read_results(char *const *paths, const char *better, const char *testbed, GError **error);
