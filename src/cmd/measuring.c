#include "cmd/measuring.h"

#include "gate/stamp.h"
#include "measure/measure.h"
#include "model/run_json.h"
#include "report/progress.h"
#include "util/error.h"
#include "util/file.h"

Run *cmd_measure(const Manifest *manifest, const Git *git, const char *shard, bool build,
                 GError **error)
{
    g_autoptr(Progress) progress = progress_new();
    MeasureOptions options = {
        .selection.filters = cmd_options.filters,
        .iterations = cmd_options.iterations,
        .instructions = cmd_options.instructions,
        .build = build,
        .progress = progress_update,
        .progress_data = progress,
    };
    if (shard && !selection_parse_shard(&options.selection, shard, error))
        return NULL;
    g_autofree char *here = g_get_current_dir();
    Run *run = measure_run(manifest, git ? git->root : here, &options, error);
    if (run)
        gate_stamp_run(run, git, cmd_options.testbed);
    return run;
}

bool cmd_write_run(const Run *run, GError **error)
{
    if (!cmd_options.benchmark_json)
        return true;
    g_autoptr(json_t) document = run_to_json(run);
    g_autofree char *text = json_to_text(document, true);
    return file_write_text(cmd_options.benchmark_json, text, error);
}
