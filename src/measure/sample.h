/* One sample of one workload. */
#pragma once

#include "model/run.h"

/* Times and counts include the command's children. What is not known is NaN or NULL. */
typedef struct {
    double wall_ms, cpu_ms;
    double memory_bytes;               /* the peak of the largest process */
    double size_bytes;                 /* of {output} */
    double runtime_ms, runtime_cpu_ms; /* of the entry's `run` */

    /* Time spent ready to run but without a CPU, over all threads; needs SAMPLE_WATCH and Linux.
     * The last moments of a child process can be missed, so it errs low. */
    double run_queue_ms, runtime_run_queue_ms;
    double voluntary_switches, involuntary_switches;
    bool wrote_files; /* to a disk, temporary ones included; tmpfs goes unseen */

    Benchmark *passes; /* holds nothing but the passes */
    Run *results;      /* what a harness reported, named as its entry says */
} Sample;

/* Frees what the sample holds. Safe on one that is all zeros. */
void sample_clear(Sample *sample);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sample, sample_clear)

/* Wall time that was neither work nor waiting for a CPU: sleep and I/O. Clearly below zero for
 * a command that runs in parallel. NaN where `run_queue_ms` is. */
double sample_blocked_ms(const Sample *sample);
