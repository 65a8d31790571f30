#include "cmd/cmd.h"
#include "formats/formats.h"
#include "judge/judge.h"
#include "model/run_json.h"
#include "util/error.h"

#pragma weak judge_run

static const GOptionEntry options[] = { OPTION_HISTORY, OPTION_BETTER, OPTION_FORMAT,
                                        G_OPTION_ENTRY_NULL };

static ExitStatus check(char **arguments, GError **error)
{
    if (!arguments[0] || !cmd_options.history) {
        error_set(error, "give --history FILE and a result file");
        return EXIT_TROUBLE;
    }
    g_autoptr(Run) run = formats_read_run(arguments[0], cmd_options.better, error);
    g_autoptr(History) whole = run ? history_read_file(cmd_options.history, error) : NULL;
    if (!whole)
        return EXIT_TROUBLE;
    g_autoptr(History) history = history_of_testbed(whole, run_testbed(run));
    g_autoptr(Verdict) verdict = judge_run(history, run);
    verdict_add_failures(verdict, run);
    return cmd_print_verdict(verdict, error);
}

const Command cmd_check = {
    .name = "check",
    .arguments = "[RESULT...]",
    .summary = "Measure, judge against the baseline, confirm, report and record",
    .examples = "benchgate check",
    .options = options,
    .run = check,
};
