/* The results of an entry that is a harness, and so reports its own numbers. */
#pragma once

#include "manifest/manifest.h"
#include "measure/capture.h"
#include "model/run.h"

/* Whether the entry's results come on its standard output, which must then be kept. */
bool harness_needs_output(const Entry *entry);

/* Reads the results from `file`, or from the output where that is NULL, and gives them the
 * entry's prefix and level. A failure among them is an error. */
Run *harness_read(const Entry *entry, const Capture *capture, const char *file, GError **error);
