#include "measure/launcher.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "measure/launcher_process.h"
#include "measure/watch.h"
#include "util/error.h"
#include "util/interrupt.h"

enum {
    CHUNK_BYTES = 64 * 1024,
    /* More than a pipe holds, yet an end to it if a kept child goes on printing. */
    FINAL_CHUNKS = 32,
    /* Bounds the wait if Ctrl-C comes just before poll(). */
    INTERRUPT_CHECK_MS = 250,
    MAX_TIMEOUT_SECONDS = 365 * 24 * 60 * 60,
    /* A launcher's places in the array for poll(): its streams, then its socket. */
    POLL_CONTROL = STREAM_COUNT,
    POLL_SLOTS,
};

struct Launcher {
    LauncherProcess process;
    bool busy;
    LaunchReply reply;
    Capture capture;
    Watch *watch;
    GThread *discarder;
};

Launcher *launcher_new(GError **error)
{
    g_autoptr(Launcher) launcher = g_new0(Launcher, 1);
    capture_init(&launcher->capture);
    return launcher_process_start(&launcher->process, error) ? g_steal_pointer(&launcher) : NULL;
}

void launcher_stop(Launcher *launcher)
{
    launcher_process_stop(&launcher->process);
    launcher->busy = false;
    g_clear_pointer(&launcher->watch, watch_free);
}

void launcher_free(Launcher *launcher)
{
    if (!launcher)
        return;
    if (launcher->discarder) {
        shutdown(launcher->process.control, SHUT_RDWR);
        g_thread_join(launcher->discarder);
    }
    launcher_stop(launcher);
    capture_clear(&launcher->capture);
    g_free(launcher);
}

static bool report_loss(GError **error)
{
    return interrupt_check(error) &&
           error_set(error, "the launcher has died, or is from another release of benchgate");
}

static uint32_t append_strings(GString *message, char *const *strings)
{
    uint32_t count = 0;
    for (; strings[count]; count++)
        g_string_append_len(message, strings[count], (gssize)strlen(strings[count]) + 1);
    return count;
}

static GString *encode(const Launch *launch)
{
    LaunchRequest request;
    memset(&request, 0, sizeof request); /* its padding is sent too */
    GString *message = g_string_new(NULL);
    g_string_append_len(message, launch->directory, (gssize)strlen(launch->directory) + 1);
    request.argument_count = append_strings(message, launch->arguments);
    request.variable_count = append_strings(message, launch->environment);
    request.text_bytes = message->len;
    request.protocol = LAUNCH_PROTOCOL;
    request.repeat = launch->repeat;
    request.cpu = launch->cpu;
    request.timeout_us = 1 + MIN(launch->timeout_seconds, MAX_TIMEOUT_SECONDS) * G_USEC_PER_SEC;
    request.keep_children = launch->keep_children;
    request.read_run_queue = launch->watch;
    return g_string_prepend_len(message, (const char *)&request, sizeof request);
}

bool launcher_start(Launcher *launcher, const Launch *launch, GError **error)
{
    if (!interrupt_check(error) ||
        (launcher->process.pid == 0 && !launcher_process_start(&launcher->process, error)))
        return false;
    capture_reset(&launcher->capture, launch->keep_output);
    launcher->reply.count = 0;
    launcher->watch = launch->watch ? watch_new(launcher->process.pid) : NULL;

    g_autoptr(GString) message = encode(launch);
    launcher->busy =
        send(launcher->process.control, message->str, message->len, 0) == (ssize_t)message->len;
    if (!launcher->busy)
        launcher_stop(launcher);
    return launcher->busy || report_loss(error);
}

/* Returns whether there was anything to read. */
static bool read_output(Launcher *launcher, Stream stream)
{
    char chunk[CHUNK_BYTES];
    ssize_t length = read(launcher->process.output[stream], chunk, sizeof chunk);
    if (length > 0)
        capture_add(&launcher->capture, stream, chunk, length);
    return length > 0;
}

static bool receive(const Launcher *launcher, void *buffer, size_t size)
{
    return recv(launcher->process.control, buffer, size, MSG_WAITALL) == (ssize_t)size;
}

static bool read_reply(Launcher *launcher)
{
    LaunchReply *reply = &launcher->reply;
    if (!receive(launcher, &reply->count, sizeof reply->count) || reply->count == 0 ||
        reply->count > LAUNCH_MAX_REPEAT ||
        !receive(launcher, reply->results, reply->count * sizeof *reply->results))
        return false;
    launcher->busy = false;

    for (Stream stream = 0; stream < STREAM_COUNT; stream++)
        for (int chunks = 0; chunks < FINAL_CHUNKS && read_output(launcher, stream); chunks++)
            continue;
    LaunchResult *result = reply->results;
    if (launcher->watch)
        result->run_queue_ns = watch_total_ns(launcher->watch, result->pid, result->run_queue_ns);
    g_clear_pointer(&launcher->watch, watch_free);
    return true;
}

static void fill_slots(const Launcher *launcher, struct pollfd slots[static POLL_SLOTS])
{
    for (Stream stream = 0; stream < STREAM_COUNT; stream++)
        slots[stream] = (struct pollfd){ .fd = launcher->process.output[stream], .events = POLLIN };
    slots[POLL_CONTROL] = (struct pollfd){ .fd = launcher->process.control, .events = POLLIN };
}

static void read_ready_output(Launcher *launcher, const struct pollfd slots[static POLL_SLOTS])
{
    for (Stream stream = 0; stream < STREAM_COUNT; stream++)
        if (slots[stream].revents)
            read_output(launcher, stream);
}

/* Waits for something to happen to one of the `busy` launchers, and deals with it. */
static bool serve(Launcher *const *busy, size_t count, GError **error)
{
    struct pollfd slots[LAUNCHER_MAX_AWAITED * POLL_SLOTS];
    int timeout_ms = INTERRUPT_CHECK_MS;
    for (size_t i = 0; i < count; i++) {
        fill_slots(busy[i], &slots[i * POLL_SLOTS]);
        if (busy[i]->watch)
            timeout_ms = WATCH_INTERVAL_MS;
    }
    if (poll(slots, count * POLL_SLOTS, timeout_ms) < 0 && errno != EINTR)
        return error_set_errno(error, "cannot wait for the launcher");

    for (size_t i = 0; i < count; i++) {
        read_ready_output(busy[i], &slots[i * POLL_SLOTS]);
        if (slots[i * POLL_SLOTS + POLL_CONTROL].revents && !read_reply(busy[i]))
            return report_loss(error);
        if (busy[i]->watch)
            watch_look(busy[i]->watch);
    }
    return interrupt_check(error);
}

bool launcher_await(Launcher *const *launchers, size_t count, GError **error)
{
    g_assert(count <= LAUNCHER_MAX_AWAITED);
    for (;;) {
        Launcher *busy[LAUNCHER_MAX_AWAITED];
        size_t busy_count = 0;
        for (size_t i = 0; i < count; i++)
            if (launchers[i]->busy)
                busy[busy_count++] = launchers[i];
        if (busy_count == 0)
            return true;
        if (!serve(busy, busy_count, error))
            break;
    }
    for (size_t i = 0; i < count; i++)
        launcher_stop(launchers[i]);
    return false;
}

const LaunchReply *launcher_reply(const Launcher *launcher)
{
    return &launcher->reply;
}

const Capture *launcher_capture(const Launcher *launcher)
{
    return &launcher->capture;
}

/* Runs until the socket is shut. */
static void *discard_output(void *data)
{
    Launcher *launcher = data;
    struct pollfd slots[POLL_SLOTS];
    do {
        fill_slots(launcher, slots);
        poll(slots, POLL_SLOTS, -1);
        read_ready_output(launcher, slots);
    } while (!slots[POLL_CONTROL].revents);
    return NULL;
}

void launcher_linger(Launcher *launcher)
{
    launcher->discarder = g_thread_new("discard", discard_output, launcher);
}
