#include "cmd/pairing.h"
#include "formats/formats.h"
#include "git/ancestry.h"
#include "git/remote.h"
#include "judge/paired_files.h"
#include "paired/commands.h"
#include "util/error.h"
#include "util/file.h"

static gboolean takes_commands;

static const GOptionEntry options[] = {
    OPTION_FLAG("commands", &takes_commands, "Compare command lines; the first is the baseline"),
    OPTION_BUDGET,
    OPTION_THRESHOLD,
    OPTION_FILTER,
    OPTION_INSTRUCTIONS,
    OPTION_MANIFEST,
    OPTION_CACHE_DIR,
    OPTION_BETTER,
    OPTION_FORMAT,
    G_OPTION_ENTRY_NULL,
};

static Verdict *compare_commands(char **commands, GError **error)
{
    if (g_strv_length(commands) < 2) {
        error_set(error,
                  "--commands needs a baseline and at least one more command, each in quotes");
        return NULL;
    }
    g_autoptr(Progress) progress = progress_new();
    PairedOptions paired = cmd_paired_options(progress);
    return paired_compare_commands((const char *const *)commands, &paired, error);
}

static bool is_wanted(const Benchmark *benchmark)
{
    for (char **filter = cmd_options.filters; filter && *filter; filter++)
        if (acceptance_covers(&(Acceptance){ .benchmark = *filter }, benchmark->name))
            return true;
    return !cmd_options.filters;
}

static Run *read_filtered(const char *path, GError **error)
{
    Run *run = formats_read_run(path, cmd_options.better, error);
    for (guint i = run ? run->benchmarks->len : 0; i-- > 0;)
        if (!is_wanted(run->benchmarks->pdata[i]))
            g_ptr_array_remove_index(run->benchmarks, i);
    return run;
}

static Verdict *compare_files(char **paths, GError **error)
{
    g_autoptr(Run) baseline = read_filtered(paths[0], error);
    g_autoptr(Run) candidate = baseline ? read_filtered(paths[1], error) : NULL;
    if (!candidate)
        return NULL;
    Verdict *verdict = judge_two_runs(baseline, candidate, cmd_options.threshold, error);
    if (!verdict)
        error_prefix(error, "%s and %s: ", file_display_name(paths[0]),
                     file_display_name(paths[1]));
    return verdict;
}

static char *default_base(const Git *git, GError **error)
{
    g_autofree char *trunk = git_trunk_commit(git, error);
    return trunk ? git_merge_base(git, trunk, "HEAD", error) : NULL;
}

static Verdict *compare_revisions(const Git *git, char **revisions, GError **error)
{
    g_autofree char *base = revisions[0] ? g_strdup(revisions[0]) : default_base(git, error);
    if (!base)
        return NULL;
    g_autofree char *manifest = cmd_manifest_path(git);
    g_autoptr(Progress) progress = progress_new();
    RevisionSetup setup = cmd_revision_setup(git, manifest, progress);
    return gate_compare_revisions(&setup, base, revisions[0] ? revisions[1] : NULL, error);
}

/* A name that could be either, such as a branch and a program called `main`, is a revision. */
static bool count_files(const Git *git, char **arguments, guint *count, GError **error)
{
    for (char **name = arguments; *name; name++) {
        bool is_stdin = g_str_equal(*name, "-");
        g_autofree char *commit = git && !is_stdin ? git_resolve(git, *name, NULL) : NULL;
        if (!commit && !is_stdin && !g_file_test(*name, G_FILE_TEST_EXISTS))
            return error_set(error, "'%s' is neither a revision nor a file", *name);
        *count += !commit;
    }
    return true;
}

static Verdict *compare_arguments(char **arguments, GError **error)
{
    guint count = g_strv_length(arguments), files = 0;
    if (count > 2) {
        error_set(error, "compare takes two revisions or two files; for commands, add --commands");
        return NULL;
    }
    g_autoptr(Git) git = git_open(NULL, count == 0 ? error : NULL);
    if ((!git && count == 0) || !count_files(git, arguments, &files, error))
        return NULL;
    if (files == 0)
        return compare_revisions(git, arguments, error);
    if (count == 2)
        return compare_files(arguments, error);
    error_set(error, "'%s' needs a second result file to be compared with", arguments[0]);
    return NULL;
}

static ExitStatus compare(char **arguments, GError **error)
{
    g_autoptr(Verdict) verdict =
        takes_commands ? compare_commands(arguments, error) : compare_arguments(arguments, error);
    return verdict ? cmd_print_verdict(verdict, error) : EXIT_TROUBLE;
}

const Command cmd_compare = {
    .name = "compare",
    .arguments = "[BASE [HEAD]]",
    .summary = "Compare two revisions, result files or commands, side by side",
    .details = "BASE defaults to the merge base with trunk, and HEAD to the work tree with its\n"
               "uncommitted changes. Both are built in scratch trees and measured in pairs\n"
               "until the answer is known. Your checkout is never touched.",
    .examples =
        "benchgate compare\n"
        "benchgate compare v1.2 v1.3 --filter 'parse*' --budget 5m\n"
        "benchgate compare old.json new.json\n"
        "benchgate compare --commands 'gcc -O2 -S a.c -o {output}' 'clang -O2 -S a.c -o {output}'",
    .options = options,
    .run = compare,
};
