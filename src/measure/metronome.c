#include "measure/metronome.h"

#include <signal.h>

#include "util/platform.h"

/* Shorter turns are no steadier, and make the programs refill their caches more often. */
enum { BEAT_US = 1000 };

struct Metronome {
    int cpu;
    GAsyncQueue *stop;
    GThread *thread;
};

static void *beat(void *data)
{
    const Metronome *metronome = data;
    /* Ctrl-C has to wake the thread that waits for the programs. */
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
    platform_pin_thread(metronome->cpu);
    while (!g_async_queue_timeout_pop(metronome->stop, BEAT_US))
        continue;
    return NULL;
}

Metronome *metronome_new(int cpu)
{
    Metronome *metronome = g_new(Metronome, 1);
    metronome->cpu = cpu;
    metronome->stop = g_async_queue_new();
    metronome->thread = g_thread_new("metronome", beat, metronome);
    return metronome;
}

void metronome_free(Metronome *metronome)
{
    if (!metronome)
        return;
    g_async_queue_push(metronome->stop, metronome);
    g_thread_join(metronome->thread);
    g_async_queue_unref(metronome->stop);
    g_free(metronome);
}
