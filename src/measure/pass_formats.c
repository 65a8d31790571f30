#include "measure/pass_formats.h"

#include <math.h>
#include <string.h>

#include "util/limits.h"

#define GCC_FRONT_END "phase parsing"
#define GCC_BACK_END "phase opt and generate"
#define CLANG_TOTAL "Total "
#define LONGEST_PASS_MS 1e12 /* so that sums and squares stay finite */

enum { MS_PER_SECOND = 1000, US_PER_MS = 1000 };

static bool add_pass(Benchmark *into, const char *name, const char *parent, double ms)
{
    if (!name || !*name || strlen(name) > LIMIT_NAME_BYTES || !g_utf8_validate(name, -1, NULL) ||
        !(ms >= 0 && ms <= LONGEST_PASS_MS) ||
        (into->pass_count >= LIMIT_PASSES && !benchmark_find_pass(into, name)))
        return false;
    Pass *pass = benchmark_pass(into, name);
    pass->parent = g_intern_string(parent);
    pass->mean_ms += ms;
    return true;
}

static bool matches_any(const char *name, const char *const *patterns)
{
    for (; *patterns; patterns++)
        if (g_pattern_match_simple(*patterns, name))
            return true;
    return false;
}

/* GCC lists its phases, and then splits the same time again by pass. Only the names tell which
 * phase a pass belongs to. */
static void add_gcc_row(Benchmark *into, const char *name, double ms)
{
    /* Timers that run alongside the others, and so would count twice. */
    static const char *const overlapping[] = { "TOTAL", "|*", "callgraph functions expansion",
                                               "callgraph ipa passes", NULL };
    static const char *const front_end[] = {
        "parser*",      "preprocessing", "lexical analysis", "template *", "constant expr*",
        "constraint *", "*name lookup*", "overload *",       "module *",   NULL
    };
    if (matches_any(name, overlapping))
        return;
    /* C++ instantiates templates both while parsing and in this phase. */
    if (g_str_equal(name, "phase lang. deferred"))
        name = GCC_FRONT_END;
    const char *parent = g_str_has_prefix(name, "phase ") ? NULL
                         : matches_any(name, front_end)   ? GCC_FRONT_END
                                                          : GCC_BACK_END;
    if (parent && ms == 0)
        return;
    if (parent)
        add_pass(into, parent, NULL, 0);
    add_pass(into, name, parent, ms);
}

/* The columns differ between releases, but wall time is always the last with decimals. */
static double gcc_wall_ms(const char *columns)
{
    g_auto(GStrv) words = g_strsplit(columns, " ", 0);
    double seconds = NAN;
    for (char **word = words; *word; word++) {
        char *end = NULL;
        double number = g_ascii_strtod(g_strdelimit(*word, ",", '.'), &end);
        if (strchr(*word, '.') && *end == '\0')
            seconds = number;
    }
    return round(seconds * MS_PER_SECOND);
}

bool pass_formats_read_gcc(const char *text, Benchmark *into)
{
    bool found = false, in_table = false;
    for (const char *at = text; *at; at += *at == '\n') {
        g_autofree char *line = g_strndup(at, strcspn(at, "\n"));
        at += strlen(line);
        char *colon = strrchr(g_strchomp(line), ':');
        if (g_str_has_prefix(line, "Time variable") || g_str_has_prefix(line, "Execution times")) {
            found = in_table = true;
        } else if (in_table && line[0] == ' ' && colon) {
            *colon = '\0';
            in_table = !g_str_equal(g_strstrip(line), "TOTAL");
            add_gcc_row(into, line, gcc_wall_ms(colon + 1));
        }
    }
    return found;
}

static double number_or_nan(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

/* A trace has totals for scopes that nest freely. These are the ones that do not overlap. */
static void add_clang_total(Benchmark *into, const char *name, double ms)
{
    static const struct {
        const char *pattern, *parent;
    } scopes[] = {
        { "Frontend", NULL },
        { "Source", "Frontend" },
        { "PerformPendingInstantiations", "Frontend" },
        { "Backend", NULL },
        { "Optimizer", "Backend" },
        { "CodeGenPasses", "Backend" },
        { "*Pass", "Optimizer" },
    };
    static const char *const containers[] = { "Run*Pass", "*WrapperPass", "*RepeatedPass", NULL };
    if (matches_any(name, containers))
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(scopes); i++) {
        if (!g_pattern_match_simple(scopes[i].pattern, name))
            continue;
        if (scopes[i].parent && !benchmark_find_pass(into, scopes[i].parent))
            add_pass(into, scopes[i].parent, NULL, 0);
        add_pass(into, name, scopes[i].parent, ms);
    }
}

bool pass_formats_read_clang(const json_t *document, Benchmark *into)
{
    const json_t *events = json_object_get(document, "traceEvents");
    for (size_t i = 0; i < json_array_size(events); i++) {
        const json_t *event = json_array_get(events, i);
        const char *name = json_string_value(json_object_get(event, "name"));
        if (name && g_str_has_prefix(name, CLANG_TOTAL))
            add_clang_total(into, name + strlen(CLANG_TOTAL),
                            number_or_nan(event, "dur") / US_PER_MS);
    }
    return json_is_array(events);
}

/* Either a list of {"name", "duration_ms"}, or {"NAME": {"mean_ms"}}. */
static bool add_gruel_passes(Benchmark *into, json_t *passes)
{
    bool found = false;
    for (size_t i = 0; i < json_array_size(passes); i++) {
        const json_t *pass = json_array_get(passes, i);
        found |= add_pass(into, json_string_value(json_object_get(pass, "name")), NULL,
                          number_or_nan(pass, "duration_ms"));
    }
    for (void *member = json_object_iter(passes); member;
         member = json_object_iter_next(passes, member))
        found |= add_pass(into, json_object_iter_key(member), NULL,
                          number_or_nan(json_object_iter_value(member), "mean_ms"));
    return found;
}

bool pass_formats_read_gruel(const json_t *document, Benchmark *into)
{
    bool found = add_gruel_passes(into, json_object_get(document, "passes"));
    const json_t *benchmarks = json_object_get(document, "benchmarks");
    for (size_t i = 0; i < json_array_size(benchmarks); i++)
        found |= add_gruel_passes(into, json_object_get(json_array_get(benchmarks, i), "passes"));
    return found;
}

bool pass_formats_read_gruel_text(const char *text, Benchmark *into)
{
    bool found = false;
    for (const char *at = text; (at = strchr(at, '{'));) {
        json_error_t stop;
        g_autoptr(json_t) document =
            json_loads(at, JSON_DISABLE_EOF_CHECK | JSON_DECODE_INT_AS_REAL, &stop);
        found |= pass_formats_read_gruel(document, into);
        /* The last character read may be the brace that broke this document and opens the next. */
        at += MAX(stop.position - 1, 1);
    }
    return found;
}
