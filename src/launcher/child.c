#include "child.h"

#include "system.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stddef.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    US_PER_SECOND = 1000000,
    NS_PER_US = 1000,
    /* Between SIGTERM and SIGKILL: time for `make` to delete a half-written target. */
    GRACE_SECONDS = 1,
    GRACE_POLL_US = 2000,
};

/* The handlers do the killing themselves, so a measurement needs only a plain wait. */
static volatile sig_atomic_t running_group;
static volatile sig_atomic_t stops_sent;
static volatile sig_atomic_t abandoned;

static pid_t kept_group;

/* Asks the first time, and insists the second. */
static void stop_group(void)
{
    if (running_group <= 0)
        return;
    int stop_signal = stops_sent == 0 ? SIGTERM : SIGKILL;
    /* The command may have moved itself to another group. */
    if (kill(-running_group, stop_signal) != 0)
        kill(running_group, stop_signal);
    stops_sent = stops_sent + 1;
    alarm(GRACE_SECONDS);
}

static void on_signal(int number)
{
    int saved_errno = errno;
    if (number != SIGALRM) {
        abandoned = true;
        shutdown(LAUNCH_CONTROL_FD, SHUT_RDWR);
    }
    if (number == SIGALRM || stops_sent == 0)
        stop_group();
    errno = saved_errno;
}

void child_init(void)
{
    /* Signals that benchgate ignores or blocks would stay so in every benchmark. */
    for (int number = 1; number < NSIG; number++)
        (void)signal(number, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);

    static const int handled[] = { SIGALRM, SIGIO, SIGPIPE, SIGHUP, SIGINT, SIGTERM };
    struct sigaction action = { .sa_handler = on_signal, .sa_flags = SA_RESTART };
    sigfillset(&action.sa_mask);
    for (size_t i = 0; i < sizeof handled / sizeof *handled; i++)
        sigaction(handled[i], &action, NULL);

    fcntl(LAUNCH_LIFELINE_FD, F_SETOWN, getpid());
    fcntl(LAUNCH_LIFELINE_FD, F_SETFL, O_ASYNC | O_NONBLOCK);
    char byte = 0;
    if (read(LAUNCH_LIFELINE_FD, &byte, 1) == 0)
        abandoned = true;
}

bool child_abandoned(void)
{
    return abandoned;
}

void child_kill_leftovers(void)
{
    if (kept_group > 0)
        kill(-kept_group, SIGKILL);
    kept_group = 0;
    system_kill_orphans();
}

static void set_timeout(int64_t timeout_us)
{
    struct itimerval timer = { 0 };
    timer.it_value.tv_sec = (time_t)(timeout_us / US_PER_SECOND);
    timer.it_value.tv_usec = (suseconds_t)(timeout_us % US_PER_SECOND);
    setitimer(ITIMER_REAL, &timer, NULL);
}

static int64_t to_ns(struct timeval time)
{
    return ((int64_t)time.tv_sec * US_PER_SECOND + time.tv_usec) * NS_PER_US;
}

/* A shell dies of SIGTERM at once; the commands under it get the rest of the grace. */
static void await_stopped_group(pid_t group)
{
    while (stops_sent == 1 && kill(-group, 0) == 0)
        if (waitpid(-group, NULL, WNOHANG) <= 0)
            usleep(GRACE_POLL_US);
}

static bool has_live_children(void)
{
    pid_t reaped = 0;
    while ((reaped = waitpid(-1, NULL, WNOHANG)) > 0)
        continue;
    return reaped == 0;
}

static void reap(LaunchResult *result)
{
    struct rusage usage = { 0 };
    wait4(result->pid, &result->wait_status, 0, &usage);
    result->cpu_ns = to_ns(usage.ru_utime) + to_ns(usage.ru_stime);
    result->peak_rss_bytes = system_peak_rss_bytes(&usage);
    result->blocks_written = usage.ru_oublock;
    result->voluntary_switches = usage.ru_nvcsw;
    result->involuntary_switches = usage.ru_nivcsw;
}

static void await_exit(int64_t start_ns, LaunchResult *result)
{
    reap(result);
    result->wall_ns = system_now_ns() - start_ns;
}

static void await_exit_with_run_queue(int64_t start_ns, LaunchResult *result)
{
    /* The scheduler's counts vanish when the child is reaped, so that comes last. */
    int64_t own_wait_ns = system_run_queue_ns(getpid());
    siginfo_t info;
    waitid(P_PID, (id_t)result->pid, &info, WEXITED | WNOWAIT);
    result->wall_ns = system_now_ns() - start_ns;
    int64_t late_ns = system_run_queue_ns(getpid()) - own_wait_ns;
    result->run_queue_ns = system_run_queue_ns(result->pid);
    reap(result);

    /* On a busy machine the launcher queues for a CPU after the child has exited, which would pass
     * for time that the child was blocked. No more is taken off than is unaccounted for. */
    int64_t unaccounted_ns = result->wall_ns - result->cpu_ns - result->run_queue_ns;
    if (unaccounted_ns > 0)
        result->wall_ns -= late_ns < unaccounted_ns ? late_ns : unaccounted_ns;
}

LaunchResult child_run(const Program *program, const LaunchRequest *request)
{
    /* The pipes outlive each command, and Node, for one, leaves them non-blocking. */
    fcntl(STDOUT_FILENO, F_SETFL, 0);
    fcntl(STDERR_FILENO, F_SETFL, 0);
    stops_sent = 0;

    LaunchResult result = { .run_queue_ns = -1 };
    int64_t start_ns = system_now_ns();
    result.pid = system_spawn(program->path, program->arguments, program->environment);
    if (result.pid < 0) {
        result.start_errno = errno;
        return result;
    }
    running_group = result.pid;
    set_timeout(request->timeout_us);
    if (abandoned && stops_sent == 0)
        stop_group();
    if (request->read_run_queue)
        await_exit_with_run_queue(start_ns, &result);
    else
        await_exit(start_ns, &result);

    result.timed_out = stops_sent > 0;
    await_stopped_group(result.pid);
    running_group = 0;
    set_timeout(0);
    if (request->keep_children && !result.timed_out) {
        kept_group = kill(-result.pid, 0) == 0 ? result.pid : 0;
        result.left_children = kept_group > 0 || has_live_children();
    } else {
        kill(-result.pid, SIGKILL);
        child_kill_leftovers();
    }
    return result;
}
