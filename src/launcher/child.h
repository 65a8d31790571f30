/* Starting, timing and ending one command at a time. */
#pragma once

#include "protocol.h"

typedef struct {
    const char *path;
    char **arguments;
    char **environment;
} Program;

/* Call first. From then on, benchgate's going away ends the command that is running. */
void child_init(void);

/* Runs the program to its end or its timeout. Unless the request says to keep them, the
 * processes that it started are gone when this returns. */
LaunchResult child_run(const Program *program, const LaunchRequest *request);

/* Whether benchgate has gone away, or someone has asked the launcher to end. */
bool child_abandoned(void);

/* Kills whatever earlier commands have left running. */
void child_kill_leftovers(void);
