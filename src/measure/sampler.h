/* Taking samples of workloads, one at a time or two at once.
 *
 * Where a function fails with a Failure, the caller frees it, and may try again. Ctrl-C is such
 * a failure too: ask interrupt_check() before blaming the benchmark. */
#pragma once

#include "measure/sample.h"
#include "measure/workload.h"

/* The launchers and the scratch folder that its workloads share. Free those first. */
typedef struct Sampler Sampler;

Sampler *sampler_new(GError **error);
void sampler_free(Sampler *sampler);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sampler, sampler_free)

/* Makes `entry` ready to run in `root`: runs its `setup`, then finds its inputs.
 * Those come from `input_folder`, which stands for the manifest's folder (NULL: that folder).
 * The scratch paths of one sampler's workloads are all of the same length. */
Workload *sampler_prepare(Sampler *sampler, const Entry *entry, const char *root,
                          const char *input_folder, Failure **failure);

typedef enum {
    SAMPLE_PLAIN = 0,
    SAMPLE_WATCH = 1 << 0,    /* fill in `run_queue_ms`, by looking at the processes as they run */
    SAMPLE_SKIP_RUN = 1 << 1, /* leave out the entry's `run` */
} SampleFlags;

/* Fills `sample`, for the caller to clear. After a failure it holds nothing. */
bool sampler_take(Sampler *sampler, Workload *workload, SampleFlags flags, Sample *sample,
                  Failure **failure);

/* The duet: runs both workloads at once, pinned to `cpu` (see platform_cpus()), starting the
 * first one first. Both `prepare`s come before that, and both `run`s after, again at once.
 * Wall times mean little here. */
bool sampler_take_duet(Sampler *sampler, Workload *const workloads[2], int cpu, SampleFlags flags,
                       Sample samples[2], Failure **failure);

enum { SAMPLER_MAX_BURST = 256 };

/* Takes from one to `most` samples, and returns how many; 0 after a failure. Where nothing has
 * to happen between them, the launcher takes them back to back without waking this process. */
size_t sampler_take_burst(Sampler *sampler, Workload *workload, size_t most, Sample *samples,
                          Failure **failure);

/* Runs the workload once under Valgrind, and counts the instructions of all its processes. */
bool sampler_count_instructions(Sampler *sampler, Workload *workload, double *count,
                                Failure **failure);
