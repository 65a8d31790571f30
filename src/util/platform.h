/* The seam between Linux and macOS. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Interned: "linux" or "darwin"; "x86_64" or "aarch64"; the CPU's model, or NULL. */
const char *platform_os(void);
const char *platform_arch(void);
const char *platform_cpu_model(void);

/* Returns the path of the running program, with links resolved, or NULL. The caller frees it. */
char *platform_program_path(void);

/* Returns the CPUs (ints) that a process can be pinned to: none on macOS. The caller frees it. */
GArray *platform_cpus(void);

/* Confines the calling thread to one of those. */
void platform_pin_thread(int cpu);

/* The memory that programs can take without swapping; 0 where unknown. */
guint64 platform_available_memory_bytes(void);

/* Makes a pipe hold more, where that can be done, so that its writer seldom has to wait. */
void platform_widen_pipe(int fd, int bytes);

typedef void (*ThreadVisitor)(int thread_id, gint64 run_queue_ns, void *data);

/* Tells how long each thread of each descendant of `pid` has waited for a CPU so far.
 * Returns false where the system does not say. */
bool platform_visit_descendants(int pid, ThreadVisitor visit, void *data);
