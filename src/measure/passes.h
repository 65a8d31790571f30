/* Finding the per-pass timings that a command has just reported. */
#pragma once

#include "measure/workload.h"

/* Whether the entry's timings may come in its output, which must then be kept. */
bool passes_need_output(const Entry *entry);

/* Adds the timings to `into`. `file` is the entry's passes file, if it has one. Unless the source
 * is "auto", finding none is an error. */
bool passes_collect(const Workload *workload, const Capture *capture, const char *file,
                    Benchmark *into, GError **error);
