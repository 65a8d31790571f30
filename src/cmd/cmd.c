#include "cmd/cmd.h"

#include <stdio.h>
#include <unistd.h>

#include "util/error.h"
#include "util/file.h"
#include "util/limits.h"
#include "util/text.h"
#include "util/units.h"

CommonOptions cmd_options;

gboolean cmd_parse_format(const char *option, const char *value, G_GNUC_UNUSED void *data,
                          GError **error)
{
    static const char *const names[] = { "text", "markdown", "json" };
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        if (g_str_equal(value, names[i])) {
            cmd_options.format = i;
            return true;
        }
    }
    return error_set(error, "%s takes text, markdown or json, not '%s'", option, value);
}

gboolean cmd_parse_better(const char *option, const char *value, G_GNUC_UNUSED void *data,
                          GError **error)
{
    if (!g_strv_contains(direction_names, value))
        return error_set(error, "%s takes lower or higher, not '%s'", option, value);
    cmd_options.better = g_strdup(value);
    return true;
}

gboolean cmd_parse_iterations(const char *option, const char *value, G_GNUC_UNUSED void *data,
                              GError **error)
{
    guint64 count = 0;
    if (!g_ascii_string_to_unsigned(value, 10, 1, LIMIT_SAMPLES, &count, NULL))
        return error_set(error, "%s takes a whole number from 1 to %d, not '%s'", option,
                         LIMIT_SAMPLES, value);
    cmd_options.iterations = count;
    return true;
}

gboolean cmd_parse_budget(const char *option, const char *value, G_GNUC_UNUSED void *data,
                          GError **error)
{
    return units_parse_duration(value, &cmd_options.budget_seconds, error) ||
           error_prefix(error, "%s: ", option);
}

gboolean cmd_parse_threshold(const char *option, const char *value, G_GNUC_UNUSED void *data,
                             GError **error)
{
    if (!units_parse_percent(value, &cmd_options.threshold, error))
        return error_prefix(error, "%s: ", option);
    return cmd_options.threshold > 0 || error_set(error, "%s must be above 0%%", option);
}

char *cmd_manifest_path(const Git *git)
{
    if (cmd_options.manifest)
        return g_strdup(cmd_options.manifest);
    g_autofree char *here = g_get_current_dir();
    const char *root = git && !g_str_equal(git->root, here) ? git->root : "";
    return g_build_filename(root, "benchmarks", "manifest.toml", NULL);
}

bool cmd_colour(void)
{
    const char *refusal = g_getenv("NO_COLOR");
    return isatty(STDOUT_FILENO) && !(refusal && *refusal) &&
           g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

bool cmd_print(const char *text, GError **error)
{
    return file_write_text("-", text, error);
}

ExitStatus cmd_print_verdict(const Verdict *verdict, GError **error)
{
    g_autofree char *report =
        report_render(verdict, cmd_options.format, &(ReportOptions){ .colour = cmd_colour() });
    Outcome outcome = verdict_outcome(verdict);
    if (!cmd_print(report, error) || outcome == OUTCOME_ERROR)
        return EXIT_TROUBLE;
    return outcome == OUTCOME_FAIL ? EXIT_REGRESSION : EXIT_PASS;
}

G_GNUC_PRINTF(2, 0) static void say(const char *label, const char *format, va_list arguments)
{
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    g_autofree char *printable = text_printable(message);
    fprintf(stderr, "benchgate: %s%s\n", label, printable);
}

void cmd_say(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say("", format, arguments);
    va_end(arguments);
}

void cmd_warn(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say("warning: ", format, arguments);
    va_end(arguments);
}
