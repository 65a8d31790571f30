#include "cmd/measuring.h"
#include "report/run_table.h"
#include "util/error.h"
#include "util/text.h"

static char *shard;
static gboolean no_build;

static const GOptionEntry options[] = {
    OPTION_BENCHMARK_JSON,
    OPTION_FILTER,
    OPTION_TEXT("shard", &shard, "I/N", "Only every Nth benchmark, starting with the Ith"),
    OPTION_ITERATIONS,
    OPTION_INSTRUCTIONS,
    OPTION_FLAG("no-build", &no_build, "Measure what is built already"),
    OPTION_MANIFEST,
    OPTION_TESTBED,
    OPTION_FORMAT,
    G_OPTION_ENTRY_NULL,
};

static bool print_table(const Run *run, GError **error)
{
    /* Standard output then belongs to the JSON. */
    if (g_strcmp0(cmd_options.benchmark_json, "-") == 0)
        return true;
    g_autofree char *table = run_table_render(run, cmd_options.format, cmd_colour());
    return cmd_print(table, error);
}

static bool check_all_measured(const Run *run, GError **error)
{
    size_t count = run->failures->len;
    if (count == 0)
        return true;
    const Failure *first = run->failures->pdata[0];
    return error_set(error, "could not measure %zu benchmark%s: %s%s", count, text_plural(count),
                     first->name, count > 1 ? ", ..." : "");
}

static ExitStatus run_corpus(G_GNUC_UNUSED char **arguments, GError **error)
{
    g_autoptr(Git) git = git_open(NULL, NULL);
    g_autofree char *path = cmd_manifest_path(git);
    g_autoptr(Manifest) manifest = manifest_load(path, error);
    g_autoptr(Run) run = manifest ? cmd_measure(manifest, git, shard, !no_build, error) : NULL;
    if (!run)
        return EXIT_TROUBLE;

    /* Measuring takes long, so trouble with one output must not cost the other. */
    bool written = cmd_write_run(run, error);
    bool printed = print_table(run, written ? error : NULL);
    return written && printed && check_all_measured(run, error) ? EXIT_PASS : EXIT_TROUBLE;
}

const Command cmd_run = {
    .name = "run",
    .summary = "Measure the corpus and print a table",
    .details = "Runs the manifest's build, warms each benchmark up, then samples them in turn.\n"
               "Nothing is judged or recorded: pass the --benchmark-json file to 'check' for that.",
    .examples = "benchgate run\n"
                "benchgate run --filter 'parse*' --iterations 20\n"
                "benchgate run --shard 2/4 --benchmark-json shard-2.json",
    .options = options,
    .run = run_corpus,
};
