#include "measure/watch.h"

#include "util/platform.h"

/* Looks get rarer as the command goes on: what they can miss stays a small part of the whole. */
enum { ELAPSED_PER_INTERVAL = 400 };

struct Watch {
    int pid;
    bool blind;
    gint64 start_us, next_look_us;
    GHashTable *waited_ns; /* by thread id */
};

Watch *watch_new(int pid)
{
    Watch *watch = g_new(Watch, 1);
    gint64 now_us = g_get_monotonic_time();
    *watch = (Watch){ .pid = pid,
                      .start_us = now_us,
                      .next_look_us = now_us,
                      .waited_ns = g_hash_table_new_full(NULL, NULL, NULL, g_free) };
    return watch;
}

void watch_free(Watch *watch)
{
    if (!watch)
        return;
    g_hash_table_unref(watch->waited_ns);
    g_free(watch);
}

static void note_thread(int thread_id, gint64 run_queue_ns, void *data)
{
    Watch *watch = data;
    g_hash_table_insert(watch->waited_ns, GINT_TO_POINTER(thread_id),
                        g_memdup2(&run_queue_ns, sizeof run_queue_ns));
}

void watch_look(Watch *watch)
{
    gint64 now_us = g_get_monotonic_time();
    if (watch->blind || now_us < watch->next_look_us)
        return;
    watch->blind = !platform_visit_descendants(watch->pid, note_thread, watch);
    watch->next_look_us = now_us + MAX(WATCH_INTERVAL_MS * G_TIME_SPAN_MILLISECOND,
                                       (now_us - watch->start_us) / ELAPSED_PER_INTERVAL);
}

gint64 watch_total_ns(Watch *watch, int first_thread, gint64 first_thread_ns)
{
    if (watch->blind || first_thread_ns < 0)
        return -1;
    note_thread(first_thread, first_thread_ns, watch);
    gint64 total_ns = 0;
    GHashTableIter threads;
    g_hash_table_iter_init(&threads, watch->waited_ns);
    for (void *waited_ns; g_hash_table_iter_next(&threads, NULL, &waited_ns);)
        total_ns += *(gint64 *)waited_ns;
    return total_ns;
}
