#include "formats/collector.h"

#include <math.h>
#include <string.h>

#include "formats/bounds.h"
#include "formats/samples.h"
#include "util/error.h"
#include "util/limits.h"
#include "util/text.h"

/* Stands for the qualifier of a name that has come with more than one. */
static const char several[] = "several";

typedef struct {
    const char *name, *qualifier; /* interned */
} Key;

static guint key_hash(const void *data)
{
    const Key *key = data;
    return g_direct_hash(key->name) * 31 + g_direct_hash(key->qualifier);
}

static gboolean key_equal(const void *key, const void *other)
{
    return memcmp(key, other, sizeof(Key)) == 0;
}

Collector *collector_new(Better better)
{
    Collector *collector = g_new(Collector, 1);
    *collector = (Collector){
        .better = better,
        .run = run_new(),
        .benchmarks = g_hash_table_new_full(key_hash, key_equal, g_free, NULL),
        .qualifiers = g_hash_table_new(NULL, NULL),
        .name_counts = g_hash_table_new_full(key_hash, key_equal, g_free, NULL),
        .failed = g_hash_table_new(g_str_hash, g_str_equal),
        .sections = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    return collector;
}

void collector_free(Collector *collector)
{
    if (!collector)
        return;
    g_clear_error(&collector->error);
    run_free(collector->run);
    g_hash_table_unref(collector->benchmarks);
    g_hash_table_unref(collector->qualifiers);
    g_hash_table_unref(collector->name_counts);
    g_hash_table_unref(collector->failed);
    g_hash_table_unref(collector->sections);
    g_free(collector);
}

void collector_refuse(Collector *collector, const char *format, ...)
{
    if (collector->error)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *brief = text_shorten(message, LIMIT_NAME_BYTES);
    error_set(&collector->error, "%s", brief);
}

/* These two return whether all is still well. */
static bool check_count(Collector *collector, size_t count, int limit, const char *things)
{
    if (count > (size_t)limit)
        collector_refuse(collector, "more %s than the limit of %d", things, limit);
    return !collector->error;
}

static bool check_name(Collector *collector, const char *name)
{
    if (!name || !*name)
        collector_refuse(collector, "a name is missing");
    else if (strlen(name) > LIMIT_NAME_BYTES)
        collector_refuse(collector, "a name is longer than the limit of %d bytes",
                         LIMIT_NAME_BYTES);
    return !collector->error;
}

Benchmark *collector_benchmark(Collector *collector, const char *name, const char *qualifier)
{
    if (!check_name(collector, name) ||
        (qualifier && *qualifier && !check_name(collector, qualifier)))
        return NULL;
    Key key = { g_intern_string(name), g_intern_string(qualifier ? qualifier : "") };
    Benchmark *benchmark = g_hash_table_lookup(collector->benchmarks, &key);
    if (benchmark)
        return benchmark;
    if (!check_count(collector, collector->run->benchmarks->len + 1, LIMIT_BENCHMARKS,
                     "benchmarks"))
        return NULL;
    benchmark = benchmark_new(name);
    benchmark->harness = g_intern_string(collector->harness);
    g_ptr_array_add(collector->run->benchmarks, benchmark);
    g_hash_table_insert(collector->benchmarks, g_memdup2(&key, sizeof key), benchmark);
    bool seen = g_hash_table_contains(collector->qualifiers, key.name);
    g_hash_table_insert(collector->qualifiers, (void *)key.name,
                        (void *)(seen ? several : key.qualifier));
    return benchmark;
}

const char *collector_number(Collector *collector, const char *name, const char *kind)
{
    if (!check_name(collector, name))
        return "";
    Key key = { g_intern_string(name), g_intern_string(kind) };
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(collector->name_counts, &key)) + 1;
    g_hash_table_insert(collector->name_counts, g_memdup2(&key, sizeof key),
                        GUINT_TO_POINTER(number));
    if (number == 1)
        return key.name;
    g_autofree char *numbered = g_strdup_printf("%s #%u", name, number);
    return g_intern_string(numbered);
}

void collector_enter_section(Collector *collector, const char *title)
{
    if (g_hash_table_contains(collector->sections, title)) {
        g_hash_table_remove_all(collector->sections);
        g_hash_table_remove_all(collector->name_counts);
    }
    if (check_count(collector, g_hash_table_size(collector->sections), LIMIT_BENCHMARKS, "suites"))
        g_hash_table_add(collector->sections, g_strdup(title));
}

static Metric *add_metric(Collector *collector, Benchmark *benchmark, Quantity quantity)
{
    if (!check_name(collector, quantity.metric) ||
        !check_count(collector, benchmark->metric_count + 1, LIMIT_METRICS, "metrics") ||
        !check_count(collector, ++collector->metric_count, LIMIT_FILE_METRICS, "metrics in all"))
        return NULL;
    Better better = quantity.better != BETTER_UNKNOWN ? quantity.better : collector->better;
    Metric *metric = benchmark_metric(benchmark, quantity.metric, quantity.unit,
                                      better == BETTER_HIGHER ? DIRECTION_HIGHER : DIRECTION_LOWER);
    metric->undirected = better == BETTER_UNKNOWN;
    metric->informative |= quantity.informative || metric->undirected;
    return metric;
}

/* Returns the metric that `value` belongs in, or NULL if it is to be left out. */
static Metric *metric_for(Collector *collector, Benchmark *benchmark, Quantity quantity,
                          double value)
{
    if (!benchmark || !isfinite(value) ||
        !check_count(collector, ++collector->value_count, LIMIT_FILE_VALUES, "values"))
        return NULL;
    Metric *metric = benchmark_find_metric(benchmark, quantity.metric);
    if (!metric)
        metric = add_metric(collector, benchmark, quantity);
    if (!metric ||
        !check_count(collector, metric->samples ? metric->count + 1 : 0, LIMIT_SAMPLES, "samples"))
        return NULL;
    if (!g_str_equal(metric->unit, quantity.unit))
        collector_refuse(collector, "'%s' gives '%s' both in '%s' and in '%s'", benchmark->name,
                         metric->name, metric->unit, quantity.unit);
    else if (value < 0 && g_str_equal(metric->name, METRIC_TIME))
        collector_refuse(collector, "'%s' has a negative time", benchmark->name);
    else if (fabs(value * quantity.scale) > SAMPLES_LARGEST)
        collector_refuse(collector, "'%s' has a value that is out of range", benchmark->name);
    return collector->error ? NULL : metric;
}

void collector_add(Collector *collector, Benchmark *benchmark, Quantity quantity, double value)
{
    Metric *metric = metric_for(collector, benchmark, quantity, value);
    if (metric && (metric->samples || isnan(metric->mean)))
        metric_add_sample(metric, value * quantity.scale);
    else if (metric)
        samples_pool(metric, value * quantity.scale, NAN, 1);
}

void collector_add_summary(Collector *collector, Benchmark *benchmark, Quantity quantity,
                           double mean, double sd, double count)
{
    Metric *metric = metric_for(collector, benchmark, quantity, mean);
    if (metric)
        samples_pool(metric, mean * quantity.scale, sd * quantity.scale, count);
}

void collector_fail(Collector *collector, const char *name, const char *cause)
{
    if (!check_name(collector, name) || g_hash_table_contains(collector->failed, name) ||
        !check_count(collector, collector->run->failures->len + 1, LIMIT_BENCHMARKS, "failures"))
        return;
    enum { CAUSE_BYTES = 300 };
    g_autofree char *brief = text_shorten(cause, CAUSE_BYTES);
    g_autofree char *line = text_one_line(brief);
    Failure *failure = failure_new(name, line);
    g_ptr_array_add(collector->run->failures, failure);
    g_hash_table_add(collector->failed, failure->name);
}

size_t collector_failure_count(const Collector *collector)
{
    return collector->run->failures->len;
}

static void set_platform(Collector *collector, const char **field, const char *word)
{
    static const struct {
        const char *other, *uname;
    } spellings[] = {
        { "amd64", "x86_64" }, { "arm64", "aarch64" }, { "386", "i686" }, { "macos", "darwin" }
    };
    if (!word || !*word || !check_name(collector, word))
        return;
    g_autofree char *lower = g_ascii_strdown(word, -1);
    const char *name = lower;
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++)
        if (g_str_equal(lower, spellings[i].other))
            name = spellings[i].uname;
    if (*field && !g_str_equal(*field, name))
        collector_refuse(collector, "results from both %s and %s; give each its own file", *field,
                         name);
    *field = g_intern_string(name);
}

void collector_host(Collector *collector, const char *os, const char *arch, const char *cpu)
{
    set_platform(collector, &collector->run->os, os);
    set_platform(collector, &collector->run->arch, arch);
    if (cpu && *cpu && !collector->run->cpu && check_name(collector, cpu))
        collector->run->cpu = g_intern_string(cpu);
}

bool collector_is_empty(const Collector *collector)
{
    return !collector->error && !collector->run->benchmarks->len && !collector->run->failures->len;
}

void collector_ask_direction(Collector *collector, const char *benchmark, const char *metric)
{
    collector_refuse(collector,
                     "the file does not say whether more or less '%s' is better for '%s'; pass "
                     "--better lower or --better higher, or set `better` in the manifest entry",
                     metric, benchmark);
}

void collector_require_directions(Collector *collector)
{
    for (guint i = 0; i < collector->run->benchmarks->len; i++) {
        const Benchmark *benchmark = collector->run->benchmarks->pdata[i];
        bool can_fail = false;
        for (size_t j = 0; j < benchmark->metric_count; j++)
            can_fail |= !benchmark->metrics[j].informative;
        if (!can_fail && benchmark->metric_count > 0)
            collector_ask_direction(collector, benchmark->name, benchmark->metrics[0].name);
    }
}

static void qualify_name(void *key_data, void *benchmark_data, void *collector_data)
{
    const Key *key = key_data;
    Collector *collector = collector_data;
    if (!*key->qualifier || g_hash_table_lookup(collector->qualifiers, key->name) != several)
        return;
    g_autofree char *name = g_strdup_printf("%s (%s)", key->name, key->qualifier);
    if (check_name(collector, name))
        ((Benchmark *)benchmark_data)->name = g_intern_string(name);
}

Run *collector_finish(Collector *collector)
{
    g_hash_table_foreach(collector->benchmarks, qualify_name, collector);
    g_autoptr(GHashTable) names = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) found = g_steal_pointer(&collector->run->benchmarks);
    collector->run->benchmarks = g_ptr_array_new_with_free_func((GDestroyNotify)benchmark_free);
    for (guint i = 0; i < found->len; i++) {
        Benchmark *benchmark = found->pdata[i];
        if (!g_hash_table_add(names, (void *)benchmark->name))
            collector_refuse(collector, "two benchmarks are named '%s'", benchmark->name);
        for (size_t j = 0; j < benchmark->metric_count; j++)
            samples_thin(&benchmark->metrics[j]);
        if (benchmark->metric_count > 0)
            g_ptr_array_add(collector->run->benchmarks, g_steal_pointer(&found->pdata[i]));
        else
            collector_fail(collector, benchmark->name, "its result is not a number");
    }
    return collector->error ? NULL : g_steal_pointer(&collector->run);
}
