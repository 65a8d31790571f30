#include "system.h"

#ifdef __linux__

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { PROC_TEXT_BYTES = 256, EXIT_NOT_STARTED = 127 };

static cpu_set_t inherited_cpus;
static int pinned_cpu = -1;

void system_init(void)
{
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    sched_getaffinity(0, sizeof inherited_cpus, &inherited_cpus);
}

/* posix_spawn would put a stack mapping and a system call per signal inside the measurement.
 * The child borrows this process's memory until it execs, which is how its errno gets back. */
// NOLINTBEGIN(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork)
pid_t system_spawn(const char *path, char *const arguments[], char *const environment[])
{
    volatile int exec_errno = 0;
    pid_t pid = vfork();
    if (pid == 0) {
        setpgid(0, 0);
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        execvpe(path, arguments, environment);
        exec_errno = errno;
        _exit(EXIT_NOT_STARTED);
    }
    if (exec_errno == 0)
        return pid;
    waitpid(pid, NULL, 0);
    errno = exec_errno;
    return -1;
}
// NOLINTEND(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork)

bool system_pin(int cpu)
{
    if (cpu == pinned_cpu)
        return true;
    cpu_set_t cpus = inherited_cpus;
    if (cpu >= 0) {
        CPU_ZERO(&cpus);
        CPU_SET(cpu, &cpus);
    }
    if (sched_setaffinity(0, sizeof cpus, &cpus) != 0)
        return false;
    pinned_cpu = cpu;
    return true;
}

/* Reads the start of /proc/PID/NAME. */
static bool read_proc(pid_t pid, const char *name, char text[static PROC_TEXT_BYTES])
{
    (void)snprintf(text, PROC_TEXT_BYTES, "/proc/%d/%s", pid, name);
    int fd = open(text, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return false;
    ssize_t length = read(fd, text, PROC_TEXT_BYTES - 1);
    close(fd);
    if (length <= 0)
        return false;
    text[length] = '\0';
    return true;
}

static bool is_our_child(pid_t pid)
{
    /* "PID (NAME) STATE PARENT ...", where NAME may hold anything. */
    char text[PROC_TEXT_BYTES];
    const char *name_end = read_proc(pid, "stat", text) ? strrchr(text, ')') : NULL;
    return name_end && strtol(name_end + strlen(") S "), NULL, 10) == getpid();
}

/* Returns whether it killed any. Their own children then become ours. */
static bool kill_children(void)
{
    DIR *proc = opendir("/proc");
    if (!proc)
        return false;
    bool killed = false;
    for (const struct dirent *entry = readdir(proc); entry; entry = readdir(proc)) {
        pid_t pid = (pid_t)strtol(entry->d_name, NULL, 10);
        if (pid > 0 && is_our_child(pid) && kill(pid, SIGKILL) == 0) {
            waitpid(pid, NULL, 0);
            killed = true;
        }
    }
    closedir(proc);
    return killed;
}

void system_kill_orphans(void)
{
    /* With no child left, which is the usual case, this is one system call. */
    for (;;) {
        pid_t reaped = waitpid(-1, NULL, WNOHANG);
        if (reaped < 0 || (reaped == 0 && !kill_children()))
            return;
    }
}

int64_t system_run_queue_ns(pid_t pid)
{
    /* "RUNNING_NS WAITING_NS TIMESLICES" */
    char text[PROC_TEXT_BYTES];
    const char *waiting = read_proc(pid, "schedstat", text) ? strchr(text, ' ') : NULL;
    return waiting ? strtoll(waiting, NULL, 10) : -1;
}

int64_t system_peak_rss_bytes(const struct rusage *usage)
{
    return (int64_t)usage->ru_maxrss * 1024;
}

int64_t system_now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

#endif
