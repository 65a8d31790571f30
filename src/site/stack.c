#include "site/stack.h"

#include <string.h>

static void layer_free(Layer *layer)
{
    g_free(layer->ms);
    g_free(layer);
}

typedef struct {
    GPtrArray *layers;
    GHashTable *layer_of; /* by interned pass name */
    size_t run_count;
} Stack;

static Layer *layer_of(Stack *stack, const char *pass)
{
    Layer *layer = g_hash_table_lookup(stack->layer_of, pass);
    if (layer)
        return layer;
    layer = g_new(Layer, 1);
    *layer = (Layer){ .pass = pass, .ms = g_new0(double, stack->run_count) };
    g_ptr_array_add(stack->layers, layer);
    g_hash_table_insert(stack->layer_of, (void *)pass, layer);
    return layer;
}

static void add_passes(Stack *stack, size_t run, const Benchmark *benchmark)
{
    for (size_t i = 0; benchmark && i < benchmark->pass_count; i++) {
        const Pass *pass = &benchmark->passes[i];
        Layer *layer = layer_of(stack, pass->name);
        double self_ms = benchmark_pass_self_ms(benchmark, pass);
        layer->ms[run] += self_ms;
        layer->sum_ms += self_ms;
        layer->has_children |= self_ms < pass->mean_ms;
    }
}

static int compare_largest_first(const void *pointer, const void *other_pointer)
{
    const Layer *layer = *(const Layer *const *)pointer;
    const Layer *other = *(const Layer *const *)other_pointer;
    if (layer->sum_ms != other->sum_ms)
        return layer->sum_ms > other->sum_ms ? -1 : 1;
    return strcmp(layer->pass, other->pass);
}

static void merge_smallest(GPtrArray *layers, size_t run_count)
{
    if (layers->len <= STACK_NAMED_LAYERS + 1)
        return;
    Layer *others = layers->pdata[STACK_NAMED_LAYERS];
    others->pass = NULL;
    for (guint i = STACK_NAMED_LAYERS + 1; i < layers->len; i++) {
        const Layer *layer = layers->pdata[i];
        others->sum_ms += layer->sum_ms;
        for (size_t run = 0; run < run_count; run++)
            others->ms[run] += layer->ms[run];
    }
    g_ptr_array_set_size(layers, STACK_NAMED_LAYERS + 1);
}

GPtrArray *stack_layers(const Benchmark *const *measurements, size_t row_count, size_t run_count)
{
    g_autoptr(GHashTable) index = g_hash_table_new(NULL, NULL);
    Stack stack = { .layers = g_ptr_array_new_with_free_func((GDestroyNotify)layer_free),
                    .layer_of = index,
                    .run_count = run_count };
    for (size_t run = 0; run < run_count; run++)
        for (size_t row = 0; row < row_count; row++)
            add_passes(&stack, run, measurements[row * run_count + run]);
    g_ptr_array_sort(stack.layers, compare_largest_first);
    merge_smallest(stack.layers, run_count);
    return stack.layers;
}

char *stack_layer_label(const Layer *layer)
{
    if (!layer->pass)
        return g_strdup("other passes");
    return g_strconcat(layer->pass, layer->has_children ? " (self)" : "", NULL);
}

double stack_tallest_ms(const GPtrArray *layers, size_t run_count)
{
    double tallest_ms = 0;
    for (size_t run = 0; run < run_count; run++) {
        double height_ms = 0;
        for (guint i = 0; i < layers->len; i++)
            height_ms += ((const Layer *)layers->pdata[i])->ms[run];
        tallest_ms = MAX(tallest_ms, height_ms);
    }
    return tallest_ms;
}
