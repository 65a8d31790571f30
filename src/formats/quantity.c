#include "formats/quantity.h"

#include <string.h>

#include "model/benchmark.h"
#include "util/units.h"

#define PER_SECOND "/s"

enum { MS_PER_SECOND = 1000 };

typedef struct {
    const char *unit;
    double scale;
    const char *spellings; /* with a space on both sides of each */
} Multiple;

static const Multiple multiples[] = {
    { UNIT_MS, 1e-6, " ns nsec nanos nanosecond nanoseconds Nanoseconds " },
    { UNIT_MS, 1e-3, " us \u00b5s \u03bcs usec micros microsecond microseconds Microseconds " },
    { UNIT_MS, 1, " ms msec millis millisecond milliseconds Milliseconds " },
    { UNIT_MS, 1e3, " s sec secs second seconds Second Seconds " },
    { UNIT_MS, 1e-9, " ps picosecond picoseconds " },
    { UNIT_MS, 6e4, " min minute minutes Minutes " },
    { UNIT_MS, 3.6e6, " hr hour hours Hours " },
    { UNIT_MS, 8.64e7, " day " },
    { UNIT_BYTES, 1, " B byte bytes Bytes " },
    { UNIT_BYTES, 1e3, " kB KB " },
    { UNIT_BYTES, 1e6, " MB " },
    { UNIT_BYTES, 1e9, " GB " },
    { UNIT_BYTES, 1e12, " TB " },
    { UNIT_BYTES, 0x1p10, " KiB " },
    { UNIT_BYTES, 0x1p20, " MiB " },
    { UNIT_BYTES, 0x1p30, " GiB " },
    { UNIT_BYTES, 0x1p40, " TiB " },
    /* Criterion picks among these by the size of the result. */
    { "elem", 1, " elem " },
    { "elem", 1e3, " Kelem " },
    { "elem", 1e6, " Melem " },
    { "elem", 1e9, " Gelem " },
    { "b", 1e3, " Kb " },
    { "b", 1e6, " Mb " },
    { "b", 1e9, " Gb " },
};

static bool is_listed(const char *list, const char *word)
{
    g_autofree char *padded = g_strconcat(" ", word, " ", NULL);
    return !strchr(word, ' ') && strstr(list, padded);
}

/* A word that is not in the table is its own unit. */
static Multiple find_multiple(const char *word)
{
    for (size_t i = 0; i < G_N_ELEMENTS(multiples); i++)
        if (is_listed(multiples[i].spellings, word))
            return multiples[i];
    return (Multiple){ .unit = word, .scale = 1 };
}

/* Things of which nobody wants more. */
static bool is_cost(const char *subject)
{
    static const char *const costs[] = { "alloc", "cycle", "instruction", "misses", "faults",
                                         "error", "fail",  "drop",        "retries" };
    g_autofree char *lower = g_ascii_strdown(subject, -1);
    for (size_t i = 0; i < G_N_ELEMENTS(costs); i++)
        if (strstr(lower, costs[i]))
            return true;
    return false;
}

static Quantity rate_of(const char *subject, double period_ms)
{
    Multiple amount = find_multiple(subject);
    bool doubtful = is_cost(subject) || g_str_equal(amount.unit, UNIT_MS);
    g_autofree char *text = g_strconcat(amount.unit, PER_SECOND, NULL);
    const char *unit = g_intern_string(text);
    return (Quantity){ .metric = unit,
                       .unit = unit,
                       .scale = amount.scale * (MS_PER_SECOND / period_ms),
                       .better = doubtful ? BETTER_UNKNOWN : BETTER_HIGHER };
}

/* `unit` is "SUBJECT" or "SUBJECT/PER", and not a rate. */
static Quantity amount_of(const char *unit, const char *subject, const char *per)
{
    Quantity quantity = { .metric = unit, .unit = unit, .scale = 1 };
    bool per_operation = !per || is_listed(" op iter iteration ", per);

    /* Go's convention puts what is measured before the unit: "p99-ns", "text-bytes". */
    const char *dash = strrchr(subject, '-');
    Multiple multiple = find_multiple(dash ? dash + 1 : subject);
    bool is_time = g_str_equal(multiple.unit, UNIT_MS);
    if (is_time || g_str_equal(multiple.unit, UNIT_BYTES)) {
        quantity.unit = is_time ? UNIT_MS : UNIT_BYTES;
        quantity.scale = multiple.scale;
        quantity.better = is_time || per_operation ? BETTER_LOWER : BETTER_UNKNOWN;
        if (!dash && (is_time ? per_operation : !per))
            quantity.metric = is_time ? METRIC_TIME : METRIC_SIZE;
    } else if (per_operation && is_cost(subject)) {
        quantity.better = BETTER_LOWER;
    }
    return quantity;
}

static Quantity interpret(const char *unit)
{
    g_auto(GStrv) parts = g_strsplit(unit, "/", 2);
    const char *subject = parts[0] ? g_strstrip(parts[0]) : "";
    const char *per = parts[0] && parts[1] ? g_strstrip(parts[1]) : NULL;
    Multiple period = find_multiple(per ? per : "");
    return g_str_equal(period.unit, UNIT_MS) ? rate_of(subject, period.scale)
                                             : amount_of(unit, subject, per);
}

Quantity quantity_of_unit(const char *unit)
{
    /* A large file repeats a few units millions of times. */
    static GHashTable *known;
    if (!known)
        known = g_hash_table_new(g_str_hash, g_str_equal);
    Quantity *quantity = g_hash_table_lookup(known, unit);
    if (!quantity) {
        const char *lasting = g_intern_string(unit);
        quantity = g_new(Quantity, 1);
        *quantity = interpret(lasting);
        g_hash_table_insert(known, (void *)lasting, quantity);
    }
    return *quantity;
}

Quantity quantity_named(const char *metric, const char *unit)
{
    Quantity quantity = quantity_of_unit(unit);
    quantity.metric = g_intern_string(metric);
    return quantity;
}

Quantity quantity_informative(const char *metric, const char *unit)
{
    Quantity quantity = quantity_named(metric, unit);
    quantity.informative = true;
    return quantity;
}

bool quantity_is_time(Quantity quantity)
{
    return g_str_equal(quantity.unit, UNIT_MS);
}

bool quantity_is_rate(Quantity quantity)
{
    return g_str_has_suffix(quantity.unit, PER_SECOND);
}

Better quantity_parse_better(const char *word)
{
    if (g_strcmp0(word, direction_names[DIRECTION_LOWER]) == 0)
        return BETTER_LOWER;
    return g_strcmp0(word, direction_names[DIRECTION_HIGHER]) == 0 ? BETTER_HIGHER : BETTER_UNKNOWN;
}
