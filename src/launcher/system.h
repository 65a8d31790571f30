/* The launcher's seam between Linux and macOS. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/resource.h>
#include <sys/types.h>

/* Call first. On Linux, orphaned descendants become this process's children from now on. */
void system_init(void);

/* Starts `path` as the leader of a new process group. Returns its id, or -1 with errno set. */
pid_t system_spawn(const char *path, char *const arguments[], char *const environment[]);

/* Confines this process and its future children to `cpu`; a negative one lifts that.
 * Returns false with errno set where it cannot be done. */
bool system_pin(int cpu);

/* Kills and reaps the descendants that left their process group, as daemons do.
 * macOS has no way to find them. */
void system_kill_orphans(void);

/* How long a process, running or not yet reaped, has waited for a CPU; -1 if unknown. */
int64_t system_run_queue_ns(pid_t pid);

int64_t system_peak_rss_bytes(const struct rusage *usage);

/* A monotonic clock with the finest resolution there is. */
int64_t system_now_ns(void);
