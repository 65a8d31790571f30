#include "gate/bisect.h"
#include "cmd/pairing.h"
#include "util/error.h"

static const GOptionEntry options[] = {
    OPTION_FILTER,   OPTION_BUDGET,    OPTION_THRESHOLD, OPTION_INSTRUCTIONS,
    OPTION_MANIFEST, OPTION_CACHE_DIR, OPTION_FORMAT,    G_OPTION_ENTRY_NULL,
};

static ExitStatus bisect(char **arguments, GError **error)
{
    if (g_strv_length(arguments) != 2) {
        error_set(error,
                  "bisect takes a fast revision and a later, slow one: benchgate bisect v1.2 HEAD");
        return EXIT_TROUBLE;
    }
    g_autoptr(Git) git = git_open(NULL, error);
    if (!git)
        return EXIT_TROUBLE;
    g_autofree char *manifest = cmd_manifest_path(git);
    g_autoptr(Progress) progress = progress_new();
    RevisionSetup setup = cmd_revision_setup(git, manifest, progress);
    g_autoptr(Verdict) verdict = gate_bisect(&setup, arguments[0], arguments[1], error);
    progress_clear(progress);
    return verdict ? cmd_print_verdict(verdict, error) : EXIT_TROUBLE;
}

const Command cmd_bisect = {
    .name = "bisect",
    .arguments = "GOOD BAD",
    .summary = "Find the commit that slowed a benchmark",
    .details = "Each benchmark that is slower at BAD than at GOOD is traced to its commit, even\n"
               "inside a merged branch. Commits that do not build are skipped, and your checkout\n"
               "is never touched. The budget is that of each comparison.",
    .examples = "benchgate bisect v1.2 HEAD\n"
                "benchgate bisect HEAD~50 HEAD --filter parse",
    .options = options,
    .run = bisect,
};
