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

    /* Its stdout is data for other programs, so nothing for the Actions runner may go there. */
    bool prints_data;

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
    char *cache_dir, *benchmark_json;
    char **filters;
    unsigned iterations; /* this and the next two are 0 unless given */
    double budget_seconds;
    double threshold;
    gboolean instructions;
    ReportFormat format;
} CommonOptions;

extern CommonOptions cmd_options;

gboolean cmd_parse_format(const char *option, const char *value, void *data, GError **error);
gboolean cmd_parse_better(const char *option, const char *value, void *data, GError **error);
gboolean cmd_parse_iterations(const char *option, const char *value, void *data, GError **error);
gboolean cmd_parse_budget(const char *option, const char *value, void *data, GError **error);
gboolean cmd_parse_threshold(const char *option, const char *value, void *data, GError **error);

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
#define OPTION_FILTER                                                                              \
    {                                                                                              \
        "filter", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &cmd_options.filters,                         \
            "Only the benchmarks that match; may be repeated", "GLOB"                              \
    }
#define OPTION_ITERATIONS                                                                          \
    OPTION_PARSED("iterations", cmd_parse_iterations, "N", "Take N samples of each benchmark")
#define OPTION_INSTRUCTIONS                                                                        \
    OPTION_FLAG("instructions", &cmd_options.instructions, "Also count instructions, with Valgrind")
#define OPTION_BENCHMARK_JSON                                                                      \
    OPTION_TEXT("benchmark-json", &cmd_options.benchmark_json, "FILE", "Write the run to FILE")
#define OPTION_BUDGET                                                                              \
    OPTION_PARSED("budget", cmd_parse_budget, "TIME",                                              \
                  "The most to spend on paired samples (default: 60s or 10 rounds)")
#define OPTION_THRESHOLD                                                                           \
    OPTION_PARSED("threshold", cmd_parse_threshold, "PERCENT",                                     \
                  "The smallest slowdown that fails, such as 5% (default: 2%)")
#define OPTION_CACHE_DIR                                                                           \
    OPTION_TEXT("cache-dir", &cmd_options.cache_dir, "DIR",                                        \
                "Where builds are kept (default: ~/.cache/benchgate)")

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
