/* A running benchgate-launcher, and this process's ends of its pipes. */
#pragma once

#include "measure/capture.h"

typedef struct {
    GPid pid; /* 0: not running */
    int control, lifeline;
    int output[STREAM_COUNT]; /* non-blocking */
} LauncherProcess;

/* Finds the program beside benchgate, or where it is installed, and starts it. */
bool launcher_process_start(LauncherProcess *process, GError **error);

/* Tells it to kill all that it started, and waits until it has. Safe if it is not running. */
void launcher_process_stop(LauncherProcess *process);
