/* The manifest: which benchmarks there are, and how to build and run them. docs/manifest.md
 * describes its keys. Strings are interned; lists end in NULL and belong to the manifest. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define DEFAULT_BRANCH "perf"
#define RESULTS_ON_STDOUT "-"

enum { EXIT_CODE_COUNT = 256 };

typedef struct {
    bool any;
    guint8 listed[EXIT_CODE_COUNT / CHAR_BIT]; /* a bit per status */
} ExitCodes;

/* Where per-pass timings come from. */
typedef enum {
    PASSES_NONE,
    PASSES_AUTO, /* any of the next three that turns up; finding none is no fault */
    PASSES_GRUEL,
    PASSES_GCC,
    PASSES_CLANG,
    PASSES_FILE,
} PassSource;

/* One benchmark at one optimisation level, with the defaults of [config] filled in. Commands
 * still hold their placeholders. What was not given is NULL. */
typedef struct {
    const char *name;      /* "many_functions@O0" */
    const char *base_name; /* "many_functions" */
    const char *opt_level;
    const char *description;
    unsigned line;

    const char *folder; /* the manifest's, absolute: `path` and `inputs` start there */
    const char *path;
    bool aggregate; /* `path` is a pattern, and its matches make one sample */
    const char *const *inputs;

    const char *command, *setup, *prepare, *run;
    const char *const *env; /* "NAME=VALUE"; a later one overrides an earlier */
    ExitCodes exit_codes, run_exit_codes;
    double timeout_seconds;
    unsigned iterations, warmup;

    PassSource passes;
    const char *passes_file;
    bool instructions;

    const char *results; /* the command is a harness, which reports in this file */
    const char *better;  /* "lower" or "higher", where that file cannot say */
    const char *prefix;  /* for the names in that file */

    double threshold; /* a fraction; NaN for the default */
    bool gated;
    bool exclusive; /* never run at the same time as its other side */
} Entry;

typedef struct {
    const char *path;   /* as it was given; NULL for bare commands */
    const char *branch; /* never NULL */
    const char *build;
    double build_timeout_seconds;
    const char *const *env; /* of [config], which the build gets too */
    double threshold;       /* of [config]; NaN for the default */
    GPtrArray *entries;     /* of Entry, in the file's order, with distinct names; may be empty */
    GPtrArray *lists;       /* the storage behind the lists */
} Manifest;

/* An error reads "PATH:LINE: cause". Files that entries name are not looked at yet. */
Manifest *manifest_load(const char *path, GError **error);

/* One entry per command line, named by it, with every default. Names may repeat here. */
Manifest *manifest_from_commands(const char *const *commands, GError **error);

void manifest_free(Manifest *manifest);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Manifest, manifest_free)

/* Whether any of the entry's commands, files or variables has the placeholder `{name}`. */
bool entry_uses(const Entry *entry, const char *name);

bool exit_codes_allow(const ExitCodes *codes, int status);
