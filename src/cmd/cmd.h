/* What every subcommand shares: its description, common options, and ways to speak. */
#pragma once

#include "git/git.h"
#include "report/report.h"

typedef enum { EXIT_PASS, EXIT_REGRESSION, EXIT_TROUBLE } ExitStatus;

typedef struct {
    const char *name;
    const char *arguments; /* as the usage line shows them; NULL if it takes none */
    const char *summary;   /* one line, for the list of commands */
    const char *details;   /* a paragraph for --help, wrapped at 80 columns; or NULL */
    const char *examples;  /* command lines, one a line */

    /* Ends with G_OPTION_ENTRY_NULL. Take text as G_OPTION_ARG_FILENAME, which GLib leaves as it
     * is in any locale. */
    const GOptionEntry *options;

    /* Gets what is left after the options, NULL-terminated. With `*error` set, the status is
     * EXIT_TROUBLE and main() prints the message. */
    ExitStatus (*run)(char **arguments, GError **error);
} Command;

/* The values of the options that several commands take; a command lists those it wants. */
typedef struct {
    char *manifest, *testbed, *history, *better;
    ReportFormat format;
} CommonOptions;

extern CommonOptions cmd_options;

gboolean cmd_parse_format(const char *option, const char *value, void *data, GError **error);
gboolean cmd_parse_better(const char *option, const char *value, void *data, GError **error);

#define OPTION_FLAG(name, variable, help)                                                          \
    {                                                                                              \
        name, 0, 0, G_OPTION_ARG_NONE, variable, help, NULL                                        \
    }
#define OPTION_TEXT(name, variable, placeholder, help)                                             \
    {                                                                                              \
        name, 0, 0, G_OPTION_ARG_FILENAME, variable, help, placeholder                             \
    }
#define OPTION_PARSED(name, parse, placeholder, help)                                              \
    {                                                                                              \
        name, 0, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, (void *)parse, help, placeholder   \
    }

#define OPTION_FORMAT                                                                              \
    OPTION_PARSED("format", cmd_parse_format, "FORMAT", "text (the default), markdown or json")
#define OPTION_BETTER                                                                              \
    OPTION_PARSED("better", cmd_parse_better, "WHICH",                                             \
                  "lower or higher, for results that do not say which is better")
#define OPTION_MANIFEST                                                                            \
    OPTION_TEXT("manifest", &cmd_options.manifest, "FILE",                                         \
                "The manifest (default: benchmarks/manifest.toml at the root)")
#define OPTION_TESTBED                                                                             \
    OPTION_TEXT("testbed", &cmd_options.testbed, "NAME",                                           \
                "The name that keeps unlike machines apart")
#define OPTION_HISTORY                                                                             \
    OPTION_TEXT("history", &cmd_options.history, "FILE",                                           \
                "Use this history.json instead of the perf branch")

/* The path of --manifest, or of the default manifest under `git` (NULL: the current directory).
 * The caller frees it. */
char *cmd_manifest_path(const Git *git);

/* Whether stdout is a terminal that wants colour. */
bool cmd_colour(void);

/* Writes `text` to stdout. A full disk or a closed pipe is an error. */
bool cmd_print(const char *text, GError **error);

/* Prints the verdict in the chosen format and returns the exit status that goes with it. */
ExitStatus cmd_print_verdict(const Verdict *verdict, GError **error);

/* Write a line to stderr, after "benchgate: " and "benchgate: warning: ". */
void cmd_say(const char *format, ...) G_GNUC_PRINTF(1, 2);
void cmd_warn(const char *format, ...) G_GNUC_PRINTF(1, 2);
