#include "util/spawn.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "util/error.h"
#include "util/interrupt.h"

enum { INPUT, OUTPUT, MESSAGES, STREAM_COUNT };
enum { CHUNK_BYTES = 64 * 1024, POLL_MS = 200, SIGNAL_EXIT_BASE = 128 };

static void close_stream(struct pollfd *stream)
{
    if (stream->fd >= 0)
        close(stream->fd);
    stream->fd = -1;
}

static void feed(struct pollfd *stream, const SpawnRequest *request, size_t *sent)
{
    ssize_t count = write(stream->fd, request->input + *sent, request->input_length - *sent);
    if (count > 0)
        *sent += count;
    if (*sent == request->input_length || (count < 0 && errno != EAGAIN && errno != EINTR))
        close_stream(stream);
}

static void drain(struct pollfd *stream, GString *text)
{
    char chunk[CHUNK_BYTES];
    ssize_t count = read(stream->fd, chunk, sizeof chunk);
    if (count > 0)
        g_string_append_len(text, chunk, count);
    else if (count == 0 || errno != EINTR)
        close_stream(stream);
}

static bool exchange(struct pollfd *streams, const SpawnRequest *request, SpawnResult *result,
                     GError **error)
{
    size_t sent = 0;
    fcntl(streams[INPUT].fd, F_SETFL, O_NONBLOCK);
    if (request->input_length == 0)
        close_stream(&streams[INPUT]);
    while (streams[OUTPUT].fd >= 0 || streams[MESSAGES].fd >= 0) {
        if (!interrupt_check(error))
            return false;
        if (poll(streams, STREAM_COUNT, POLL_MS) <= 0)
            continue;
        if (streams[INPUT].revents)
            feed(&streams[INPUT], request, &sent);
        if (streams[MESSAGES].revents)
            drain(&streams[MESSAGES], result->messages);
        if (streams[OUTPUT].revents) {
            drain(&streams[OUTPUT], result->output);
            if (request->consume && !request->consume(result->output, request->data, error))
                return false;
        }
    }
    return interrupt_check(error);
}

SpawnResult *spawn_run(const SpawnRequest *request, GError **error)
{
    struct pollfd streams[STREAM_COUNT] = {
        [INPUT].events = POLLOUT, [OUTPUT].events = POLLIN, [MESSAGES].events = POLLIN
    };
    /* Our descriptors are all close-on-exec, and saying so lets GLib use posix_spawn. */
    GSpawnFlags flags = G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_CLOEXEC_PIPES |
                        G_SPAWN_LEAVE_DESCRIPTORS_OPEN;
    GPid child = 0;
    if (!g_spawn_async_with_pipes(request->directory, (char **)request->argv, request->environment,
                                  flags, NULL, NULL, &child, &streams[INPUT].fd,
                                  &streams[OUTPUT].fd, &streams[MESSAGES].fd, error))
        return NULL;

    g_autoptr(SpawnResult) result = g_new0(SpawnResult, 1);
    result->output = g_string_new(NULL);
    result->messages = g_string_new(NULL);
    bool finished = exchange(streams, request, result, error);
    if (!finished)
        kill(child, SIGTERM);
    for (int i = 0; i < STREAM_COUNT; i++)
        close_stream(&streams[i]);

    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    result->exit_code =
        WIFEXITED(status) ? WEXITSTATUS(status) : SIGNAL_EXIT_BASE + WTERMSIG(status);
    return finished ? g_steal_pointer(&result) : NULL;
}

void spawn_result_free(SpawnResult *result)
{
    if (!result)
        return;
    g_string_free(result->output, TRUE);
    g_string_free(result->messages, TRUE);
    g_free(result);
}
