#include "system.h"

#ifdef __APPLE__

#include <errno.h>
#include <spawn.h>
#include <time.h>

static posix_spawnattr_t new_group;

void system_init(void)
{
    posix_spawnattr_init(&new_group);
    posix_spawnattr_setflags(&new_group, POSIX_SPAWN_SETPGROUP);
}

pid_t system_spawn(const char *path, char *const arguments[], char *const environment[])
{
    pid_t pid = -1;
    errno = posix_spawnp(&pid, path, NULL, &new_group, arguments, environment);
    return errno == 0 ? pid : -1;
}

bool system_pin(int cpu)
{
    errno = ENOTSUP;
    return cpu < 0;
}

void system_kill_orphans(void)
{
}

int64_t system_run_queue_ns(pid_t pid)
{
    (void)pid;
    return -1;
}

int64_t system_peak_rss_bytes(const struct rusage *usage)
{
    return usage->ru_maxrss;
}

int64_t system_now_ns(void)
{
    return (int64_t)clock_gettime_nsec_np(CLOCK_UPTIME_RAW);
}

#endif
