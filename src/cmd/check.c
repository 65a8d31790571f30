/* `benchgate check`: the gate. */
#include <string.h>

#include "cmd/deliver.h"
#include "cmd/measuring.h"
#include "cmd/pairing.h"
#include "cmd/source.h"
#include "gate/baseline.h"
#include "gate/gate.h"
#include "gate/results.h"
#include "gate/stamp.h"
#include "model/verdict_json.h"
#include "util/error.h"
#include "util/interrupt.h"

static struct {
    gboolean record, push, no_record, no_confirm;
    char *save;
} asked;

static const GOptionEntry options[] = {
    OPTION_FLAG("record", &asked.record, "Store the run on the local perf branch"),
    OPTION_FLAG("push", &asked.push, "Store the run and send it to the remote"),
    OPTION_FLAG("no-record", &asked.no_record, "Store nothing, even on trunk in GitHub Actions"),
    OPTION_FLAG("no-confirm", &asked.no_confirm, "Judge by history alone; do not build the base"),
    OPTION_TEXT("save", &asked.save, "FILE", "Save the verdict for 'report' instead of posting it"),
    OPTION_HISTORY,
    OPTION_MANIFEST,
    OPTION_TESTBED,
    OPTION_FILTER,
    OPTION_ITERATIONS,
    OPTION_INSTRUCTIONS,
    OPTION_THRESHOLD,
    OPTION_BUDGET,
    OPTION_CACHE_DIR,
    OPTION_BETTER,
    OPTION_BENCHMARK_JSON,
    OPTION_FORMAT,
    G_OPTION_ENTRY_NULL,
};

/* What one check gathers, step by step. */
typedef struct {
    char **result_files; /* empty: measure the corpus */
    Git *git;            /* NULL outside a repository */
    GithubContext *github;
    Manifest *manifest; /* NULL if result files are checked without one */
    Source *source;
    Run *run;
} Check;

static void check_clear(Check *check)
{
    run_free(check->run);
    source_free(check->source);
    manifest_free(check->manifest);
    github_context_free(check->github);
    git_free(check->git);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Check, check_clear)

/* Opens all that can be wrong before the time goes into measuring. */
static bool open_inputs(Check *check, GError **error)
{
    g_autofree char *path = cmd_manifest_path(check->git);
    bool needs_manifest = !check->result_files[0] || cmd_options.manifest;
    if ((needs_manifest || g_file_test(path, G_FILE_TEST_EXISTS)) &&
        !(check->manifest = manifest_load(path, error)))
        return false;
    check->source = source_open(
        check->git, check->manifest ? check->manifest->branch : HISTORY_DEFAULT_BRANCH, error);
    return check->source &&
           (!cmd_options.history || source_load(check->source, NULL, HISTORY_KEPT, error));
}

static bool obtain_run(Check *check, GError **error)
{
    if (check->result_files[0] && cmd_options.filters)
        return error_set(error,
                         "--filter chooses what to measure, so it cannot go with result files");
    Run *run = check->run =
        check->result_files[0]
            ? gate_read_results(check->result_files, cmd_options.better, cmd_options.testbed, error)
            : cmd_measure(check->manifest, check->git, NULL, true, error);
    if (!run)
        return false;
    if (check->result_files[0])
        gate_stamp_results(run, check->git, check->manifest);
    for (guint i = 0; cmd_options.threshold > 0 && i < run->benchmarks->len; i++)
        ((Benchmark *)run->benchmarks->pdata[i])->threshold = cmd_options.threshold;
    return cmd_write_run(run, error);
}

static Verdict *decide(Check *check, GError **error)
{
    if (!open_inputs(check, error) || !obtain_run(check, error))
        return NULL;
    const char *testbed = gate_may_use_imports(check->run) ? NULL : run_testbed(check->run);
    if (!cmd_options.history && !source_load(check->source, testbed, HISTORY_KEPT, error))
        return NULL;

    bool can_confirm =
        !check->result_files[0] && check->git && check->manifest && check->manifest->build;
    g_autoptr(Progress) progress = progress_new();
    RevisionSetup pairing =
        cmd_revision_setup(check->git, can_confirm ? check->manifest->path : NULL, progress);
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    Gate gate = { .git = check->git,
                  .github = check->github,
                  .history = check->source->history,
                  .pairing = can_confirm && !asked.no_confirm ? &pairing : NULL,
                  .warnings = warnings };
    Verdict *verdict = gate_decide(&gate, check->run, error);
    progress_clear(progress);
    deliver_warnings(warnings);
    return verdict;
}

/* The manifest's path from the repository's root, or NULL if it lies elsewhere. */
static char *manifest_in_repository(const Check *check)
{
    g_autofree char *path =
        check->git && check->manifest ? realpath(check->manifest->path, NULL) : NULL;
    if (!path || !g_str_has_prefix(path, check->git->root))
        return NULL;
    const char *rest = path + strlen(check->git->root);
    return *rest == '/' ? g_strdup(rest + 1) : NULL;
}

static void label(Verdict *verdict, const Check *check)
{
    const Run *run = check->run;
    const char *commit = check->github->commit ? check->github->commit : run ? run->commit : NULL;
    /* The testbed names the check on GitHub, so a gate that broke early needs one too. */
    const char *testbed = run ? run_testbed(run) : gate_own_testbed(cmd_options.testbed);
    g_free(verdict->commit);
    g_free(verdict->testbed);
    verdict->commit = g_strdup(commit);
    verdict->testbed = g_strdup(testbed);
    verdict->manifest = manifest_in_repository(check);
}

static bool record(const Check *check, GError **error)
{
    const GithubContext *github = check->github;
    bool by_default = github->trunk && !asked.save;
    bool by_request = asked.record || asked.push;
    if (asked.no_record || !(by_default || by_request))
        return true;
    if (cmd_options.history || github_is_proposal(github)) {
        if (by_request)
            cmd_warn("not recording: %s never writes history",
                     cmd_options.history ? "--history" : "a pull request");
        return true;
    }
    return deliver_run(check->source->store, check->run, false, by_default || asked.push, error);
}

static bool save(const Check *check, const Verdict *verdict, GError **error)
{
    bool recordable = !cmd_options.history && !asked.no_record;
    return !asked.save || verdict_save(asked.save, verdict, recordable ? check->run : NULL, error);
}

/* Trouble with one of these steps must not keep the verdict or the run from the others. */
static bool deliver(const Check *check, const Verdict *verdict, GError **error)
{
    bool saved = save(check, verdict, error);
    deliver_to_github(check->github, verdict, !asked.save);
    g_autoptr(GError) second_error = NULL;
    return (!check->run || record(check, saved ? error : &second_error)) && saved;
}

/* A gate that could not decide must still say so on GitHub, or a required check would wait for
 * ever. And what it measured is kept, though unjudged. */
static void deliver_error(const Check *check, const GError *cause)
{
    g_autoptr(Verdict) verdict = verdict_new();
    verdict->error = g_strdup(cause->message);
    label(verdict, check);
    if (check->run)
        run_set_statuses(check->run, STATUS_INCONCLUSIVE);
    g_autoptr(GError) error = NULL;
    if (!deliver(check, verdict, &error))
        cmd_warn("%s", error->message);
}

static ExitStatus run_check(char **arguments, GError **error)
{
    g_auto(Check) check = { .result_files = arguments, .git = git_open(NULL, NULL) };
    check.github = github_context_new(check.git, error);
    if (!check.github)
        return EXIT_TROUBLE;
    g_autoptr(Verdict) verdict = decide(&check, error);
    if (!verdict) {
        if (interrupt_check(NULL))
            deliver_error(&check, *error);
        return EXIT_TROUBLE;
    }
    label(verdict, &check);
    g_autoptr(GError) print_error = NULL;
    ExitStatus status = cmd_print_verdict(verdict, &print_error);
    if (deliver(&check, verdict, error))
        *error = g_steal_pointer(&print_error);
    return status;
}

const Command cmd_check = {
    .name = "check",
    .arguments = "[RESULT...]",
    .summary = "The gate: measure, judge against history, confirm, report and record",
    .details = "Measures the manifest's benchmarks, or reads result files ('-' is standard input)\n"
               "and merges them. In GitHub Actions it posts the verdict, and on trunk it records\n"
               "and pushes the run. Elsewhere it changes nothing unless told.",
    .examples = "benchgate check --record\n"
                "benchgate check shard-*.json\n"
                "go test -bench . -count 6 | benchgate check -\n"
                "benchgate check --history history.json --format json run.json",
    .options = options,
    .run = run_check,
};
