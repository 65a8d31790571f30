/* benchgate's side of the launcher: a small process that starts and times commands, one at a
 * time, with nothing on their standard input. Meanwhile this process reads their output. */
#pragma once

#include "launcher/protocol.h"
#include "measure/capture.h"

typedef struct Launcher Launcher;

typedef struct {
    const char *directory;
    char **arguments, **environment;
    double timeout_seconds;
    unsigned repeat; /* see LaunchRequest for this and the next two */
    int cpu;
    bool keep_children;
    bool keep_output; /* all of it, not just its end */
    bool watch;       /* account for the time that all its threads wait for a CPU */
} Launch;

Launcher *launcher_new(GError **error);

/* Ends the launcher and everything that it started. */
void launcher_free(Launcher *launcher);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Launcher, launcher_free)

/* Starts a command, and returns without waiting. */
bool launcher_start(Launcher *launcher, const Launch *launch, GError **error);

/* Ends its command and any kept children. It can still start another. */
void launcher_stop(Launcher *launcher);

enum { LAUNCHER_MAX_AWAITED = 2 };

/* Waits for the commands of `count` launchers. Fails, ending them all, on Ctrl-C or when a
 * launcher dies; a command that fails is no error here. */
bool launcher_await(Launcher *const *launchers, size_t count, GError **error);

/* What the last command did and printed. Both hold until the next one starts. */
const LaunchReply *launcher_reply(const Launcher *launcher);
const Capture *launcher_capture(const Launcher *launcher);

/* Discards output from now on, so that kept children never block on a full pipe. After this the
 * launcher can only be freed. */
void launcher_linger(Launcher *launcher);
