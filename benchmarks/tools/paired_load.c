/* Synthetic work for paired_workloads.py: paired_load KIND AMOUNT [ARGUMENT] */
#include <fcntl.h>
#include <netinet/in.h>
#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { MOST_THREADS = 8, HEAP_WORDS = 8 << 20, BLOCK_BYTES = 64 << 10 };

static volatile uint64_t sink;

static uint64_t scramble(uint64_t state)
{
    state ^= state << 13;
    state ^= state >> 7;
    return state ^ (state << 17);
}

static void *spin(void *steps)
{
    uint64_t state = 1;
    for (long i = *(long *)steps; i > 0; i--)
        state = scramble(state);
    sink = state;
    return NULL;
}

static int spin_in_threads(long steps, long count)
{
    pthread_t threads[MOST_THREADS];
    if (count < 1 || count > MOST_THREADS)
        return 1;
    long share = steps / count;
    for (long i = 0; i < count; i++)
        pthread_create(&threads[i], NULL, spin, &share);
    for (long i = 0; i < count; i++)
        pthread_join(threads[i], NULL);
    return 0;
}

/* Each address depends on the last load, so every step waits for memory. */
static int chase_memory(long steps)
{
    static uint64_t heap[HEAP_WORDS];
    memset(heap, 1, sizeof heap);
    uint64_t state = 1;
    for (long i = 0; i < steps; i++)
        state = scramble(state + heap[state % HEAP_WORDS]++);
    sink = state;
    return 0;
}

static int write_and_sync(long blocks, const char *path)
{
    static const char block[BLOCK_BYTES];
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    for (long i = 0; i < blocks; i++)
        if (write(file, block, sizeof block) < 0 || fsync(file) != 0)
            return 1;
    return 0;
}

static int spin_on_port(long steps, long port)
{
    struct sockaddr_in address = { .sin_family = AF_INET,
                                   .sin_port = htons(port),
                                   .sin_addr.s_addr = htonl(INADDR_LOOPBACK) };
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    if (listener < 0 || bind(listener, (struct sockaddr *)&address, sizeof address) != 0)
        return 1;
    spin(&steps);
    return 0;
}

int main(int argc, char **argv)
{
    if (argc < 3)
        return 2;
    const char *kind = argv[1], *argument = argc > 3 ? argv[3] : "0";
    long amount = strtol(argv[2], NULL, 10), number = strtol(argument, NULL, 10);
    if (strcmp(kind, "threads") == 0)
        return spin_in_threads(amount, number);
    if (strcmp(kind, "memory") == 0)
        return chase_memory(amount);
    if (strcmp(kind, "disk") == 0)
        return write_and_sync(amount, argument);
    if (strcmp(kind, "port") == 0)
        return spin_on_port(amount, number);
    spin(&amount);
    return number > 0 ? usleep(number) : 0;
}
