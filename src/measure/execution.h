/* One sample in the making, of one workload or of two in step: for each input, `prepare`, the
 * command, a look at what it left, and `run`. */
#pragma once

#include "measure/sample.h"
#include "measure/workload.h"

typedef struct {
    Workload *workload;
    Launcher *launcher;
    Sample *sample;
} Player;

typedef struct {
    Player players[LAUNCHER_MAX_AWAITED];
    size_t player_count;
    int cpu;
    bool watch, skip_run;
    const char *const *valgrind; /* the words to put before the command, or NULL */
} Execution;

/* Fills each player's sample; after a failure they hold nothing. */
bool execution_play(const Execution *execution, Failure **failure);

/* Whether a sample of `entry` is nothing but its command, so several can follow back to back. */
bool execution_is_bare(const Entry *entry);

/* Takes up to `most` samples of such a workload into `player->sample`, and returns how many. */
size_t execution_repeat(const Player *player, size_t most, Failure **failure);
