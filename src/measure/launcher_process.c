#include "measure/launcher_process.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "launcher/protocol.h"
#include "util/error.h"
#include "util/platform.h"

#define PROGRAM_NAME "benchgate-launcher"

enum { PIPE_BYTES = 256 * 1024 };

static char *find_program(GError **error)
{
    static const char *const folders[] = { ".", "../libexec/benchgate" };
    g_autofree char *self = platform_program_path();
    g_autofree char *home = g_path_get_dirname(self ? self : ".");
    for (size_t i = 0; self && i < G_N_ELEMENTS(folders); i++) {
        g_autofree char *path = g_build_filename(home, folders[i], PROGRAM_NAME, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_EXECUTABLE))
            return g_steal_pointer(&path);
    }
    error_set(error, "cannot find " PROGRAM_NAME " in %s or %s/%s; reinstall benchgate", home, home,
              folders[1]);
    return NULL;
}

/* `ends[0]` stays here, and no other child may inherit it. */
static bool open_channel(int ends[2], GError **error)
{
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        return error_set_errno(error, "cannot start the launcher");
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    return true;
}

static void close_if_open(int fd)
{
    if (fd >= 0)
        close(fd);
}

bool launcher_process_start(LauncherProcess *process, GError **error)
{
    g_autofree char *program = find_program(error);
    int control[2] = { -1, -1 }, lifeline[2] = { -1, -1 };
    bool started = program && open_channel(control, error) && open_channel(lifeline, error);

    const char *const arguments[] = { program, NULL }, *const no_environment[] = { NULL };
    const int sources[] = { control[1], lifeline[1] };
    const int targets[] = { LAUNCH_CONTROL_FD, LAUNCH_LIFELINE_FD };
    GPid pid = 0;
    started = started && g_spawn_async_with_pipes_and_fds(
                             NULL, arguments, no_environment, G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL,
                             -1, -1, -1, sources, targets, G_N_ELEMENTS(sources), &pid, NULL,
                             &process->output[STREAM_OUT], &process->output[STREAM_ERR], error);
    close_if_open(control[1]);
    close_if_open(lifeline[1]);
    if (!started) {
        close_if_open(control[0]);
        close_if_open(lifeline[0]);
        return false;
    }

    process->pid = pid;
    process->control = control[0];
    process->lifeline = lifeline[0];
    for (Stream stream = 0; stream < STREAM_COUNT; stream++) {
        g_unix_set_fd_nonblocking(process->output[stream], true, NULL);
        platform_widen_pipe(process->output[stream], PIPE_BYTES);
    }
    return true;
}

void launcher_process_stop(LauncherProcess *process)
{
    if (process->pid == 0)
        return;
    close(process->lifeline);
    close(process->control);
    while (waitpid(process->pid, NULL, 0) < 0 && errno == EINTR)
        continue;
    /* Only now: a command that is cleaning up after itself may still have something to say. */
    for (Stream stream = 0; stream < STREAM_COUNT; stream++)
        close(process->output[stream]);
    process->pid = 0;
}
