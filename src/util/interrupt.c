#include "util/interrupt.h"

#include <signal.h>

#include "util/error.h"

static volatile sig_atomic_t received;

static void remember(int signal_number)
{
    received = signal_number;
}

void interrupt_defer(void)
{
    static const int signals[] = { SIGINT, SIGTERM, SIGHUP };
    const struct sigaction action = { .sa_handler = remember };
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
        struct sigaction previous;
        sigaction(signals[i], NULL, &previous);
        /* Under nohup, a hang-up stays ignored. */
        if (signals[i] != SIGHUP || previous.sa_handler != SIG_IGN)
            sigaction(signals[i], &action, NULL);
    }
}

bool interrupt_check(GError **error)
{
    return !received || error_set(error, "interrupted");
}

void interrupt_finish(void)
{
    if (!received)
        return;
    signal(received, SIG_DFL);
    raise(received);
}
