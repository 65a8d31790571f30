#include "measure/build.h"

#include "measure/command.h"
#include "measure/environment.h"
#include "util/error.h"
#include "util/interrupt.h"
#include "util/scratch.h"

bool build_run(const Manifest *manifest, const char *directory, GError **error)
{
    if (!manifest->build)
        return true;
    g_autoptr(Scratch) scratch = scratch_new(error);
    g_autoptr(Launcher) launcher = scratch ? launcher_new(error) : NULL;
    if (!launcher)
        return false;

    g_autofree char *absolute = g_canonicalize_filename(directory, NULL);
    const CommandLine line = {
        .text = manifest->build,
        .directory = absolute,
        .env = manifest->env,
        .values = { .scratch = scratch->path, .tmp = scratch->path },
        .timeout_seconds = manifest->build_timeout_seconds,
    };
    g_autoptr(GError) cause = NULL;
    if (command_run(&line, false, launcher, &cause))
        return true;
    if (!interrupt_check(error))
        return false;

    g_autofree char *output = capture_last_lines(launcher_capture(launcher));
    g_autofree char *details = g_strjoin("\n", manifest->build, output, NULL);
    g_autofree char *redacted = environment_redact(details, manifest->env);
    return error_set(error, "the build failed: %s\n$ %s", cause->message, redacted);
}
