/* Saying what a run is a run of. In both functions `git` may be NULL. */
#pragma once

#include "git/git.h"
#include "manifest/manifest.h"
#include "model/run.h"

/* The testbed of what is measured here, interned: `testbed`, or else OS and architecture, plus the
 * host name outside CI. */
const char *gate_own_testbed(const char *testbed);

/* Gives a run that was just measured here its time, its commit and its testbed. */
void gate_stamp_run(Run *run, const Git *git, const char *testbed);

/* Fills in what result files left unsaid: the time, the commit (HEAD), and from `manifest`, if it
 * is not NULL, thresholds and the like. The testbed is never this machine's to say. */
void gate_stamp_results(Run *run, const Git *git, const Manifest *manifest);
