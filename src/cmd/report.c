/* `benchgate report`: the half of the gate that holds the write token. */
#include <sys/stat.h>

#include "cmd/deliver.h"
#include "cmd/source.h"
#include "model/verdict_json.h"
#include "util/error.h"

/* What a fork may hand over: far more than honest use needs, and too little to be a nuisance. */
enum { UNTRUSTED_FILES = 16, UNTRUSTED_MIB = 64 };

typedef struct {
    Verdict *verdict;
    Run *run; /* or NULL */
} Saved;

static const GOptionEntry options[] = { OPTION_MANIFEST, OPTION_FORMAT, G_OPTION_ENTRY_NULL };

static void saved_clear(Saved *saved)
{
    verdict_free(saved->verdict);
    run_free(saved->run);
}

static bool within_untrusted_limits(char **paths, GError **error)
{
    if (g_strv_length(paths) > UNTRUSTED_FILES)
        return error_set(error, "under workflow_run at most %d verdicts are posted",
                         UNTRUSTED_FILES);
    for (; *paths; paths++) {
        struct stat file;
        if (stat(*paths, &file) == 0 && file.st_size > UNTRUSTED_MIB * 1024 * 1024)
            return error_set(error, "%s: under workflow_run a verdict may have at most %d MiB",
                             *paths, UNTRUSTED_MIB);
    }
    return true;
}

/* Leaves the file nothing to decide but its numbers and names, which are only ever shown. */
static void distrust(Saved *saved, const GithubContext *context)
{
    g_clear_pointer(&saved->run, run_free);
    g_free(saved->verdict->commit);
    saved->verdict->commit = g_strdup(context->commit);
    if (context->fork)
        verdict_note(saved->verdict, "These numbers come from the fork's own code.");
}

static int compare_outcomes(const void *left, const void *right)
{
    return (int)verdict_outcome(((const Saved *)left)->verdict) -
           (int)verdict_outcome(((const Saved *)right)->verdict);
}

/* A file that cannot be read does not hold back the others: it is named, and `*status` is set.
 * The worst verdict comes last, so that it decides the step's outputs. */
static GArray *load_all(char **paths, const GithubContext *context, ExitStatus *status)
{
    GArray *all = g_array_new(false, false, sizeof(Saved));
    g_array_set_clear_func(all, (GDestroyNotify)saved_clear);
    for (; *paths; paths++) {
        g_autoptr(GError) error = NULL;
        Saved saved;
        saved.verdict = verdict_load(*paths, &saved.run, &error);
        if (!saved.verdict) {
            cmd_say("%s", error->message);
            *status = EXIT_TROUBLE;
            continue;
        }
        if (context->event == GITHUB_EVENT_WORKFLOW_RUN)
            distrust(&saved, context);
        g_array_append_val(all, saved);
    }
    g_array_sort(all, compare_outcomes);
    return all;
}

static bool record(const Run *run, const GithubContext *context, GError **error)
{
    if (!run || !context->trunk)
        return true;
    if (run->commit && !run_same_commit(run->commit, context->commit)) {
        cmd_warn("not recording the run: it measured another commit, %s", run->commit);
        return true;
    }
    g_autoptr(Source) source = source_open(NULL, NULL, error);
    if (!source)
        return false;
    /* An earlier attempt at this job may have pushed the run already. */
    g_autoptr(GError) trouble = NULL;
    if (!history_fetch(source->store, HISTORY_KEPT, &trouble))
        cmd_warn("%s", trouble->message);
    return deliver_run(source->store, run, true, true, error);
}

static ExitStatus deliver(const Saved *saved, const GithubContext *context)
{
    g_autoptr(GError) print_error = NULL;
    ExitStatus status = cmd_print_verdict(saved->verdict, &print_error);
    if (print_error)
        cmd_say("%s", print_error->message);
    deliver_to_github(context, saved->verdict, true);

    g_autoptr(GError) error = NULL;
    if (record(saved->run, context, &error))
        return status;
    cmd_say("cannot record the run: %s", error->message);
    return EXIT_TROUBLE;
}

static ExitStatus report(char **paths, GError **error)
{
    if (!paths[0]) {
        error_set(error, "name a verdict that 'benchgate check --save FILE' wrote");
        return EXIT_TROUBLE;
    }
    g_autoptr(Git) git = git_open(NULL, NULL);
    g_autoptr(GithubContext) context = github_context_new(git, error);
    if (!context ||
        (context->event == GITHUB_EVENT_WORKFLOW_RUN && !within_untrusted_limits(paths, error)))
        return EXIT_TROUBLE;

    ExitStatus worst = EXIT_PASS;
    g_autoptr(GArray) all = load_all(paths, context, &worst);
    for (guint i = 0; i < all->len; i++) {
        ExitStatus status = deliver(&g_array_index(all, Saved, i), context);
        worst = MAX(worst, status);
    }
    if (!context->active && all->len > 0)
        cmd_say("this is not GitHub Actions, so nothing was posted or recorded");
    return worst;
}

const Command cmd_report = {
    .name = "report",
    .arguments = "VERDICT...",
    .summary = "Post a saved verdict to GitHub, and on trunk record its run",
    .details = "Run it in the job that holds the write token, on what 'check --save' wrote in\n"
               "the job that ran the code. Under workflow_run the file is untrusted: the event\n"
               "decides where it is posted, and it is never recorded. The exit status is the\n"
               "verdict's.",
    .examples = "benchgate report verdict.json\n"
                "benchgate report verdicts/*.json",
    .options = options,
    .run = report,
};
