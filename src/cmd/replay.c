#include <math.h>

#include "cmd/cmd.h"
#include "cmd/source.h"
#include "gate/stamp.h"
#include "judge/replay.h"
#include "report/replay.h"
#include "util/error.h"

static gboolean wants_all;

static const GOptionEntry options[] = {
    OPTION_FLAG("all", &wants_all, "Also replay the runs that retention has dropped"),
    OPTION_THRESHOLD,
    OPTION_HISTORY,
    OPTION_TESTBED,
    OPTION_MANIFEST,
    OPTION_FORMAT,
    G_OPTION_ENTRY_NULL,
};

static void set_thresholds(Run *run, double threshold)
{
    for (guint i = 0; i < run->benchmarks->len; i++)
        ((Benchmark *)run->benchmarks->pdata[i])->threshold = threshold;
}

/* It is today's settings that are on trial, not those that each run was stored with. */
static bool apply_settings(const Source *source, GError **error)
{
    g_autofree char *path = cmd_manifest_path(source->git);
    g_autoptr(Manifest) manifest = NULL;
    if ((cmd_options.manifest || g_file_test(path, G_FILE_TEST_EXISTS)) &&
        !(manifest = manifest_load(path, error)))
        return false;
    for (guint i = 0; i < source->history->runs->len; i++) {
        Run *run = source->history->runs->pdata[i];
        if (manifest) {
            set_thresholds(run, NAN);
            gate_stamp_results(run, NULL, manifest);
        }
        if (cmd_options.threshold > 0)
            set_thresholds(run, cmd_options.threshold);
    }
    return true;
}

static bool replay_all(GError **error)
{
    g_autoptr(Source) source = source_read(wants_all ? HISTORY_ALL : HISTORY_KEPT, error);
    if (!source || !apply_settings(source, error))
        return false;
    if (source->history->runs->len == 0)
        return error_set(error, "there are no runs to replay; record some with 'check --record', "
                                "or bring them in with 'history import'");
    g_autoptr(GPtrArray) testbeds = history_testbeds(source->history);
    g_autoptr(GPtrArray) replays = g_ptr_array_new_with_free_func((GDestroyNotify)replay_free);
    for (guint i = 0; i < testbeds->len; i++) {
        g_autoptr(History) history = history_of_testbed(source->history, testbeds->pdata[i]);
        g_ptr_array_add(replays, replay_history(history));
    }
    g_autofree char *text = report_replays(replays, cmd_options.format, cmd_colour());
    return cmd_print(text, error);
}

static ExitStatus replay(G_GNUC_UNUSED char **arguments, GError **error)
{
    return replay_all(error) ? EXIT_PASS : EXIT_TROUBLE;
}

const Command cmd_replay = {
    .name = "replay",
    .summary = "Backtest the settings on your own history",
    .details = "Judges each run against those before it, as check would have, and lists the\n"
               "alarms and the smallest slowdown that each benchmark can show. An alarm counts\n"
               "as false if the code had not changed, or if the next run was back to normal.\n"
               "Nothing is stored.",
    .examples = "benchgate replay\n"
                "benchgate replay --history history.json --threshold 5%",
    .options = options,
    .run = replay,
};
