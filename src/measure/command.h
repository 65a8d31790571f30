/* A command of the manifest, from its text to the verdict on how it ended. */
#pragma once

#include "manifest/manifest.h"
#include "manifest/placeholders.h"
#include "measure/launcher.h"

typedef struct {
    const char *text; /* with placeholders */
    const char *directory;
    const char *const *env; /* of the manifest */
    Placeholders values;    /* `scratch` is also the command's $TMPDIR */
    double timeout_seconds;
    const ExitCodes *exit_codes; /* NULL: only 0 */
} CommandLine;

/* Starts the command, through `sh` only if it uses the shell's syntax. `launch` says how; its
 * directory, arguments, environment and timeout come from `line`. `wrapper` is a program and its
 * options to put in front, or NULL. */
bool command_start(const CommandLine *line, const char *const *wrapper, Launch launch,
                   Launcher *launcher, GError **error);

/* Whether each execution in the launcher's reply ended well. The error is one short line:
 * "exited with status 3". */
bool command_check(const CommandLine *line, const Launcher *launcher, GError **error);

/* Starts the command once, waits for it and checks it. */
bool command_run(const CommandLine *line, bool keep_children, Launcher *launcher, GError **error);
