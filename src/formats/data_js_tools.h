/* github-action-benchmark stores every tool's results as {name, value, unit, range, extra}. This
 * turns them back into what the tool printed and hands that to the tool's reader, so that imported
 * runs get the very names, metrics and units of the results that will be judged against them. */
#pragma once

#include "formats/quantity.h"
#include "model/run.h"
#include "util/json.h"

/* Returns a run with the benchmarks of one entry in a suite; it may have none. */
Run *data_js_read_benches(const json_t *entry, Better better, GError **error);
