#include "measure/command.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>

#include "measure/environment.h"
#include "measure/words.h"
#include "util/error.h"
#include "util/units.h"

enum { SHELL_NOT_EXECUTABLE = 126, SHELL_NOT_FOUND = 127, SHELL_SIGNAL_BASE = 128 };
enum { MS_PER_SECOND = 1000 };

static char **make_arguments(const CommandLine *line, const char *const *wrapper)
{
    g_autofree char *command = placeholders_fill_command(line->text, &line->values);
    g_auto(GStrv) words = words_split(command);
    g_autoptr(GStrvBuilder) arguments = g_strv_builder_new();
    if (wrapper)
        g_strv_builder_addv(arguments, (const char **)wrapper);
    if (words)
        g_strv_builder_addv(arguments, (const char **)words);
    else /* A script stops at its first failing line, or a broken step would go unnoticed. */
        g_strv_builder_add_many(arguments, "/bin/sh", strchr(line->text, '\n') ? "-ec" : "-c",
                                command, NULL);
    return g_strv_builder_end(arguments);
}

bool command_start(const CommandLine *line, const char *const *wrapper, Launch launch,
                   Launcher *launcher, GError **error)
{
    g_auto(GStrv) arguments = make_arguments(line, wrapper);
    g_auto(GStrv) environment = environment_for_command(line->directory, line->env, &line->values);
    launch.directory = line->directory;
    launch.arguments = arguments;
    launch.environment = environment;
    launch.timeout_seconds = line->timeout_seconds;
    return launcher_start(launcher, &launch, error);
}

static bool report_signal(int number, GError **error)
{
    return error_set(error, "was killed by signal %d (%s)", number, g_strsignal(number));
}

/* A shell reports as an exit status that it could not start a command, or that a signal killed
 * one. "any" excuses neither. */
static bool check_shell_status(const CommandLine *line, int status, GError **error)
{
    static const int crashes[] = { SIGILL, SIGTRAP, SIGABRT, SIGBUS, SIGFPE, SIGKILL, SIGSEGV };
    g_autofree char *command = placeholders_fill_command(line->text, &line->values);
    g_auto(GStrv) words = words_split(command);
    if (words)
        return true;
    for (size_t i = 0; i < G_N_ELEMENTS(crashes); i++)
        if (status == SHELL_SIGNAL_BASE + crashes[i])
            return report_signal(crashes[i], error);
    return (status != SHELL_NOT_EXECUTABLE && status != SHELL_NOT_FOUND) ||
           error_set(error, "exited with status %d: the shell could not start a program", status);
}

static bool check_result(const CommandLine *line, const LaunchResult *result, GError **error)
{
    if (result->start_errno != 0) {
        g_auto(GStrv) arguments = make_arguments(line, NULL);
        errno = result->start_errno;
        return error_set_errno(error, "cannot start '%s'", arguments[0]);
    }
    if (result->timed_out) {
        g_autofree char *limit = units_format(line->timeout_seconds * MS_PER_SECOND, UNIT_MS);
        return error_set(error, "timed out after %s", limit);
    }

    if (WIFSIGNALED(result->wait_status))
        return report_signal(WTERMSIG(result->wait_status), error);

    int status = WEXITSTATUS(result->wait_status);
    const ExitCodes *allowed = line->exit_codes;
    if (status != 0 && allowed && allowed->any)
        return check_shell_status(line, status, error);
    return (allowed ? exit_codes_allow(allowed, status) : status == 0) ||
           error_set(error, "exited with status %d", status);
}

bool command_check(const CommandLine *line, const Launcher *launcher, GError **error)
{
    const LaunchReply *reply = launcher_reply(launcher);
    for (size_t i = 0; i < reply->count; i++)
        if (!check_result(line, &reply->results[i], error))
            return false;
    return true;
}

bool command_run(const CommandLine *line, bool keep_children, Launcher *launcher, GError **error)
{
    Launch launch = { .repeat = 1, .cpu = LAUNCH_ANY_CPU, .keep_children = keep_children };
    return command_start(line, NULL, launch, launcher, error) &&
           launcher_await(&launcher, 1, error) && command_check(line, launcher, error);
}
