#include "gate/accept.h"

#include "cmd/cmd.h"
#include "cmd/source.h"
#include "util/error.h"
#include "util/text.h"
#include "util/timestamp.h"

static char *reason;
static gboolean wants_push;

static const GOptionEntry options[] = {
    OPTION_TEXT("reason", &reason, "TEXT", "Why the slowdown is worth it (required)"),
    OPTION_FLAG("push", &wants_push, "Also send the acceptance to the remote"),
    OPTION_TESTBED,
    OPTION_MANIFEST,
    G_OPTION_ENTRY_NULL,
};

static void sign(GPtrArray *acceptances, const Git *git)
{
    for (guint i = 0; i < acceptances->len; i++) {
        Acceptance *acceptance = acceptances->pdata[i];
        acceptance->reason = g_strdup(reason);
        acceptance->author = git_user(git);
        acceptance->timestamp = timestamp_now();
    }
}

static bool print_accepted(const GPtrArray *acceptances, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < acceptances->len; i++) {
        const Acceptance *acceptance = acceptances->pdata[i];
        g_autofree char *sentence = g_strdup_printf(
            "Accepted %s on %s: its level at %.8s is the new baseline.", acceptance->benchmark,
            acceptance->testbed, acceptance->commit ? acceptance->commit : "last run");
        g_autofree char *line = text_one_line(sentence);
        g_string_append_printf(text, "%s\n", line);
    }
    return cmd_print(text->str, error);
}

static bool accept_slowdowns(char **patterns, GError **error)
{
    if (!reason || !*g_strstrip(reason))
        return error_set(error, "say why the slowdown is intended, with --reason TEXT");
    g_autoptr(Source) source = source_read(HISTORY_KEPT, error);
    g_autoptr(GPtrArray) acceptances =
        source ? gate_plan_acceptances(source->history, source->git, patterns, error) : NULL;
    if (!acceptances)
        return false;
    if (acceptances->len == 0)
        return cmd_print("No slowdown is open, so nothing was accepted. For one that is not merged "
                         "yet, put\n'Perf-Accept: NAME reason' in a commit message.\n",
                         error) &&
               (!wants_push || source_share(source, true, error));
    sign(acceptances, source->git);
    return history_accept(source->store, acceptances, error) &&
           print_accepted(acceptances, error) && source_share(source, wants_push, error);
}

static ExitStatus run_accept(char **arguments, GError **error)
{
    return accept_slowdowns(arguments, error) ? EXIT_PASS : EXIT_TROUBLE;
}

const Command cmd_accept = {
    .name = "accept",
    .arguments = "[BENCHMARK...]",
    .summary = "Make a slowdown the new baseline",
    .details = "Records, with your name and reason, that the level of the newest run is\n"
               "intended. BENCHMARK is a name or a glob; without any, all open slowdowns are\n"
               "accepted, on every testbed. For a change that is not merged yet, put a line\n"
               "'Perf-Accept: NAME reason' in one of its commit messages instead.",
    .examples = "benchgate accept parse --reason \"checks bounds now\" --push",
    .options = options,
    .run = run_accept,
};
