/* The least that any tool could do, for benchgate's own speed to be measured against:
 *
 *   yardstick parse FILE...     parse JSON files with jansson, and nothing more
 *   yardstick spawn N PROGRAM   start PROGRAM N times with a bare vfork, exec and wait
 */
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static int parse(char **paths)
{
    for (; *paths; paths++) {
        json_t *document = json_load_file(*paths, 0, NULL);
        if (!document)
            return EXIT_FAILURE;
        /* The last one is left to the end of the process, which is faster. */
        if (paths[1])
            json_decref(document);
    }
    return EXIT_SUCCESS;
}

static int spawn(volatile long count, char **argv)
{
    for (; count > 0; count--) {
        /* The cheapest way to start a program is the point here. */
        pid_t child = vfork(); /* NOLINT(clang-analyzer-security.insecureAPI.vfork) */
        if (child == 0) {
            execv(argv[0], argv);
            _exit(EXIT_FAILURE);
        }
        int status = 0;
        if (waitpid(child, &status, 0) < 0 || status != 0)
            return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
    if (argc > 2 && strcmp(argv[1], "parse") == 0)
        return parse(argv + 2);
    if (argc > 3 && strcmp(argv[1], "spawn") == 0)
        return spawn(strtol(argv[2], NULL, 10), argv + 3);
    fputs("usage: yardstick parse FILE... | yardstick spawn N PROGRAM\n", stderr);
    return EXIT_FAILURE;
}
