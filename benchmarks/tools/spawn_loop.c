/* The least that taking samples can cost: `spawn_loop COUNT PROGRAM` does nothing but vfork, exec
 * and wait. run-overhead.sh measures `benchgate run` against it. */
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    if (argc < 3)
        return EXIT_FAILURE;
    for (long left = strtol(argv[1], NULL, 10); left > 0; left--) {
        pid_t pid = vfork(); // NOLINT(clang-analyzer-security.insecureAPI.vfork)
        if (pid == 0) {
            execv(argv[2], argv + 2);
            _exit(EXIT_FAILURE);
        }
        int status = 0;
        if (waitpid(pid, &status, 0) != pid || status != 0)
            return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
