/* Makes two programs on one core take short turns.
 *
 * Left alone, Linux switches between them at its tick, every 4 ms or so, and a shared machine
 * changes speed faster than that. A thread that wakes on their core lets the scheduler choose anew
 * each time, so both meet more of the same noise. */
#pragma once

#include <glib.h>

typedef struct Metronome Metronome;

/* It beats on `cpu` until it is freed. */
Metronome *metronome_new(int cpu);
void metronome_free(Metronome *metronome);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Metronome, metronome_free)
