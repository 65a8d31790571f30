/* Building the software that is to be measured. */
#pragma once

#include "manifest/manifest.h"

/* Runs the manifest's `build`, if it has one, in `directory`. It gets neither GitHub's token nor
 * git's repository variables, and nothing that it starts outlives it. An error ends with the
 * last of its output. */
bool build_run(const Manifest *manifest, const char *directory, GError **error);
