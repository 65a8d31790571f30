/* Running a helper program, such as git, to its end. Benchmarks go through the launcher instead. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *const *argv; /* argv[0] is looked up in PATH */
    const char *directory;   /* NULL: the current one */
    char **environment;      /* NULL: ours */
    const char *input;       /* standard input, which is closed after it; NULL: none */
    size_t input_length;

    /* If set, called whenever `output` has grown, to take what it can from the front and erase
     * that. Returning false with an error ends the program. */
    bool (*consume)(GString *output, void *data, GError **error);
    void *data;
} SpawnRequest;

typedef struct {
    int exit_code;              /* 128 + N for signal N */
    GString *output, *messages; /* standard output and standard error */
} SpawnResult;

/* Returns NULL only when the program could not start, `consume` failed, or we were interrupted;
 * a non-zero exit code is the caller's to judge. */
SpawnResult *spawn_run(const SpawnRequest *request, GError **error);
void spawn_result_free(SpawnResult *result);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpawnResult, spawn_result_free)
