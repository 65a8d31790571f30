/* benchgate-launcher starts and times commands for benchgate, over the socket of protocol.h.
 *
 * A child's peak memory includes what its parent held when it was spawned, so the parent has
 * to be small: this program uses libc and nothing else. Being a process of its own, it also
 * survives `kill -9` of benchgate for long enough to end the benchmark.
 *
 * Commands inherit its standard streams, which benchgate has set up for them. */
#include "child.h"
#include "system.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

static bool receive(void *buffer, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t length = recv(LAUNCH_CONTROL_FD, (char *)buffer + done, size - done, 0);
        if (length <= 0)
            return false;
        done += (size_t)length;
    }
    return true;
}

static bool send_reply(const LaunchReply *reply)
{
    size_t size = offsetof(LaunchReply, results) + reply->count * sizeof(LaunchResult);
    return send(LAUNCH_CONTROL_FD, reply, size, 0) == (ssize_t)size;
}

/* Points `vector` at the `count` strings that start at `text`; returns where they end. */
static char *split_strings(char *text, char **vector, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        vector[i] = text;
        text += strlen(text) + 1;
    }
    vector[count] = NULL;
    return text;
}

static const char *search_path(char **environment)
{
    static const char prefix[] = "PATH=";
    for (char **variable = environment; *variable; variable++)
        if (strncmp(*variable, prefix, strlen(prefix)) == 0)
            return *variable + strlen(prefix);
    return "/usr/bin:/bin";
}

/* Searches the command's own PATH, ahead of the measurement. Sets errno if there is none. */
static const char *find_program(const char *name, char **environment, char found[static PATH_MAX])
{
    if (strchr(name, '/'))
        return name;
    for (const char *folder = search_path(environment);; folder++) {
        int length = (int)strcspn(folder, ":");
        (void)snprintf(found, PATH_MAX, "%.*s/%s", length ? length : 1, length ? folder : ".",
                       name);
        struct stat status;
        if (stat(found, &status) == 0 && S_ISREG(status.st_mode) && access(found, X_OK) == 0)
            return found;
        folder += length;
        if (*folder == '\0')
            break;
    }
    errno = ENOENT;
    return NULL;
}

static void execute(const LaunchRequest *request, char *text, char **vectors, LaunchReply *reply)
{
    const char *directory = text;
    Program program = { .arguments = vectors,
                        .environment = vectors + request->argument_count + 1 };
    text = split_strings(text + strlen(directory) + 1, program.arguments, request->argument_count);
    split_strings(text, program.environment, request->variable_count);

    char found[PATH_MAX];
    if (chdir(directory) == 0 && system_pin(request->cpu))
        program.path = find_program(program.arguments[0], program.environment, found);
    if (!program.path) {
        reply->results[0] = (LaunchResult){ .start_errno = errno };
        reply->count = 1;
        return;
    }

    for (reply->count = 0; reply->count < request->repeat && !child_abandoned();) {
        LaunchResult result = child_run(&program, request);
        reply->results[reply->count++] = result;
        if (result.start_errno != 0 || result.wait_status != 0 || result.timed_out)
            break;
    }
}

/* Returns false once there is nobody left to serve. */
static bool serve_request(void)
{
    static LaunchReply reply;
    LaunchRequest request;
    if (!receive(&request, sizeof request) || request.protocol != LAUNCH_PROTOCOL ||
        request.argument_count == 0 || request.repeat > LAUNCH_MAX_REPEAT)
        return false;

    char *text = malloc(request.text_bytes);
    char **vectors =
        (char **)calloc(request.argument_count + request.variable_count + 2, sizeof(char *));
    bool received = text && vectors && receive(text, request.text_bytes);
    if (received)
        execute(&request, text, vectors, &reply);
    free((void *)vectors);
    free(text);
    return received && send_reply(&reply);
}

int main(void)
{
    if (fcntl(LAUNCH_CONTROL_FD, F_SETFD, FD_CLOEXEC) != 0 ||
        fcntl(LAUNCH_LIFELINE_FD, F_SETFD, FD_CLOEXEC) != 0) {
        (void)fputs("benchgate-launcher is a part of benchgate; run 'benchgate --help'\n", stderr);
        return EXIT_FAILURE;
    }
    /* Signals to benchgate's process group must spare the one process that cleans up, and a
     * benchmark must not find a terminal to wait on. */
    setsid();
    system_init();
    child_init();

    while (!child_abandoned() && serve_request())
        continue;
    child_kill_leftovers();
    return EXIT_SUCCESS;
}
