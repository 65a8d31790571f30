/* Saying what a run is a run of. */
#pragma once

#include "git/git.h"
#include "model/run.h"

/* Gives a run that was just measured here its time, its testbed (`testbed`, or else OS and
 * architecture, plus the host name outside CI) and, unless `git` is NULL, its commit. */
void gate_stamp_run(Run *run, const Git *git, const char *testbed);
