/* Time per pass over a board's runs, in layers that stack without overlap. */
#pragma once

#include "model/benchmark.h"

/* As many layers as readers can tell apart by colour; the smallest passes share one more. */
enum { STACK_NAMED_LAYERS = 8 };

typedef struct {
    const char *pass;  /* NULL for the layer of all the others */
    bool has_children; /* so the layer holds only the time that they leave */
    double *ms;        /* for each run */
    double sum_ms;
} Layer;

/* Returns the Layers, largest first, of the sum of `row_count` rows of `run_count` measurements
 * each, any of which may be NULL. The array owns them, and is empty if there are no passes. */
GPtrArray *stack_layers(const Benchmark *const *measurements, size_t row_count, size_t run_count);

/* Returns "sema", "compile (self)" or "other passes"; the caller frees it. */
char *stack_layer_label(const Layer *layer);

/* The height of the tallest of `run_count` stacks. */
double stack_tallest_ms(const GPtrArray *layers, size_t run_count);
