/* benchgate: a performance-regression gate for CI.
 *
 * The modules, from the top down. Each includes only from those listed after it.
 *
 *   cmd/        one file per subcommand: parse options, call modules, pick the exit status
 *   gate/       the steps that commands share: choose a baseline, decide, confirm, bisect
 *   init/       the files that `init` writes
 *   hook/       the pre-push hook
 *   site/       the dashboard, from the sources in website/
 *   github/     the only code that talks to GitHub or to its runner
 *   report/     terminal, Markdown and JSON views of finished results
 *   paired/     measuring two sides together, until the answer is known
 *   measure/    building, and taking samples
 *   history/    the perf branch
 *   checkout/   scratch trees of a commit, and the cache of their builds
 *   manifest/   what to measure
 *   formats/    other tools' result files
 *   git/        the only code that runs git
 *   judge/      runs in, verdict out: no files, no clock
 *   model/      samples, runs and verdicts, and their JSON form
 *   stats/      numbers in, numbers out
 *   util/       errors, files, text, units, and the seam between Linux and macOS
 *   launcher/   a separate, libc-only program that starts and times each benchmark
 */
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#include "cmd/cmd.h"
#include "github/runner.h"
#include "util/error.h"
#include "util/interrupt.h"
#include "util/text.h"

extern const Command cmd_init, cmd_run, cmd_check, cmd_compare, cmd_report, cmd_accept, cmd_history,
    cmd_site, cmd_replay, cmd_bisect, cmd_hook;

static const Command *const commands[] = {
    &cmd_init,    &cmd_run,  &cmd_check,  &cmd_compare, &cmd_report, &cmd_accept,
    &cmd_history, &cmd_site, &cmd_replay, &cmd_bisect,  &cmd_hook,
};

static ExitStatus print_or_fail(const char *text, GError **error)
{
    return cmd_print(text, error) ? EXIT_PASS : EXIT_TROUBLE;
}

static char *overview(void)
{
    GString *text = g_string_new("Usage: benchgate [-C DIR] COMMAND [OPTION...]\n\n"
                                 "Fail the commit that made the software slower, and no other.\n\n"
                                 "Commands:\n");
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        g_string_append_printf(text, "  %-9s %s\n", commands[i]->name, commands[i]->summary);
    g_string_append(text, "\nOptions:\n"
                          "  -C DIR    Start in DIR\n"
                          "  --help    Show this, or after a command, that command's help\n"
                          "  --version Show the version\n\n"
                          "Exit status: 0 no regression, 1 regression, 2 could not do the job.\n\n"
                          "Examples:\n"
                          "  benchgate init\n"
                          "  benchgate compare\n");
    return g_string_free(text, FALSE);
}

static char *help_for(const Command *command)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "Usage: benchgate %s [OPTION...]%s%s\n\n%s.\n", command->name,
                    command->arguments ? " " : "", command->arguments ? command->arguments : "",
                    command->summary);
    if (command->details)
        g_string_append_printf(text, "\n%s\n", command->details);
    g_string_append(text, "\nOptions:\n");
    for (const GOptionEntry *option = command->options; option->long_name; option++) {
        char short_form[] = { '-', option->short_name, ',', ' ', '\0' };
        g_autofree char *form =
            g_strdup_printf("%s--%s %s", option->short_name ? short_form : "", option->long_name,
                            option->arg_description ? option->arg_description : "");
        g_string_append_printf(text, "  %-21s  %s\n", form, option->description);
    }
    g_string_append_printf(text, "  %-21s  %s\n\nExamples:\n", "-h, --help", "Show this help");
    g_auto(GStrv) examples = g_strsplit(command->examples, "\n", 0);
    for (char **example = examples; *example && **example; example++)
        g_string_append_printf(text, "  %s\n", *example);
    return g_string_free(text, FALSE);
}

static const Command *find_command(const char *name, GError **error)
{
    const char *names[G_N_ELEMENTS(commands) + 1] = { 0 };
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        names[i] = commands[i]->name;
        if (g_str_equal(name, names[i]))
            return commands[i];
    }
    const char *closest = text_closest(name, names);
    if (closest)
        error_set(error, "unknown command '%s'; did you mean '%s'?", name, closest);
    else
        error_set(error, "unknown command '%s'; see 'benchgate --help'", name);
    return NULL;
}

/* `words` starts with the command's name. */
static ExitStatus run_command(const Command *command, char **words, GError **error)
{
    gboolean wants_help = false;
    g_auto(GStrv) operands = NULL;
    const GOptionEntry implicit[] = {
        { "help", 'h', 0, G_OPTION_ARG_NONE, &wants_help, NULL, NULL },
        { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &operands, NULL, NULL },
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) parser = g_option_context_new(NULL);
    g_option_context_set_help_enabled(parser, false);
    g_option_context_add_main_entries(parser, command->options, NULL);
    g_option_context_add_main_entries(parser, implicit, NULL);

    g_auto(GStrv) unparsed = g_strdupv(words);
    g_autoptr(GError) misuse = NULL;
    if (g_option_context_parse_strv(parser, &unparsed, &misuse) && operands && !command->arguments)
        error_set(&misuse, "unexpected argument '%s'", operands[0]);
    if (misuse) {
        error_set(error, "%s; see 'benchgate %s --help'", misuse->message, command->name);
        return EXIT_TROUBLE;
    }
    if (wants_help) {
        g_autofree char *help = help_for(command);
        return print_or_fail(help, error);
    }
    char *none[] = { NULL };
    github_fence_open(command->prints_data ? REPORT_JSON : cmd_options.format);
    return command->run(operands ? operands : none, error);
}

static ExitStatus dispatch(char **words, GError **error)
{
    static const char *const help_words[] = { "help", "--help", "-h", NULL };
    if (words[0] && g_str_equal(words[0], "-C") && words[1]) {
        if (chdir(words[1]) != 0) {
            error_set_errno(error, "cannot enter %s", words[1]);
            return EXIT_TROUBLE;
        }
        words += 2;
    }
    bool wants_help = words[0] && g_strv_contains(help_words, words[0]);
    if (!words[0] || (wants_help && !words[1])) {
        g_autofree char *help = overview();
        return cmd_print(help, error) && wants_help ? EXIT_PASS : EXIT_TROUBLE;
    }
    if (g_str_equal(words[0], "--version"))
        return print_or_fail("benchgate " BENCHGATE_VERSION "\n", error);

    const Command *command = find_command(words[wants_help ? 1 : 0], error);
    if (!command)
        return EXIT_TROUBLE;
    char *ask_for_help[] = { words[1], "--help", NULL };
    return run_command(command, wants_help ? ask_for_help : words, error);
}

static void carry_on(G_GNUC_UNUSED int signal_number)
{
}

/* Were one of the three closed, the next file or pipe to be opened would take its place. */
static void fill_closed_streams(void)
{
    int fd = -1;
    do
        fd = open("/dev/null", O_RDONLY);
    while (fd >= 0 && fd <= STDERR_FILENO);
    if (fd >= 0)
        close(fd);
}

int main(G_GNUC_UNUSED int argc, char **argv)
{
    /* A closed pipe or a file size limit should be an error to report, not sudden death. A handler,
     * unlike SIG_IGN, is not handed down to the programs we start. */
    signal(SIGPIPE, carry_on);
    signal(SIGXFSZ, carry_on);
    fill_closed_streams();

    g_autoptr(GError) error = NULL;
    ExitStatus status = dispatch(argv + 1, &error);
    if (error)
        cmd_say("%s", error->message);
    github_fence_close();
    interrupt_finish();
    return error ? EXIT_TROUBLE : (int)status;
}
