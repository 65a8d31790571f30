#include "model/verdict_json.h"

#include <math.h>
#include <string.h>

#include "model/run_json.h"
#include "util/error.h"
#include "util/file.h"
#include "util/limits.h"

enum { VERDICT_VERSION = 1, LIMIT_RESULTS = 10 * LIMIT_BENCHMARKS };

static const struct {
    const char *key;
    size_t offset;
} result_numbers[] = {
    { "baseline", offsetof(Result, baseline) },     { "candidate", offsetof(Result, candidate) },
    { "change", offsetof(Result, change) },         { "p_value", offsetof(Result, p_value) },
    { "detectable", offsetof(Result, detectable) }, { "threshold", offsetof(Result, threshold) },
};

#define RESULT_NUMBER(result, i) G_STRUCT_MEMBER(double, result, result_numbers[i].offset)

static json_t *result_to_json(const Result *result)
{
    json_t *object = json_object();
    json_put_text(object, "name", result->name);
    json_put_text(object, "metric", result->metric);
    json_put_text(object, "status", status_names[result->status]);
    json_put_text(object, "unit", result->unit);
    for (size_t i = 0; i < G_N_ELEMENTS(result_numbers); i++)
        json_object_set_new(object, result_numbers[i].key, json_finite(RESULT_NUMBER(result, i)));
    json_object_set_new(object, "interval",
                        isfinite(result->low) || isfinite(result->high)
                            ? json_pack("[oo]", json_finite(result->low), json_finite(result->high))
                            : json_null());
    json_put_text(object, "better", direction_names[result->direction]);
    json_put_text(object, "evidence", evidence_names[result->evidence]);
    json_object_set_new(object, "gate", json_boolean(result->gated));
    json_put_number(object, "line", result->line ? result->line : NAN);
    json_put_text(object, "note", result->note);

    json_t *passes = json_array(), *trend = json_array();
    for (guint i = 0; i < result->passes->len; i++) {
        const PassChange *pass = &g_array_index(result->passes, PassChange, i);
        json_array_append_new(passes, json_pack("{so so}", "name", json_text(pass->name),
                                                "change_ms", json_finite(pass->change_ms)));
    }
    for (guint i = 0; i < result->trend->len; i++)
        json_array_append_new(trend, json_finite(g_array_index(result->trend, double, i)));
    json_object_set_new(object, "passes", passes);
    json_object_set_new(object, "trend", trend);
    return object;
}

static json_t *finding_to_json(const Finding *finding)
{
    json_t *object = json_object();
    json_put_text(object, "name", finding->name);
    json_put_text(object, "metric", finding->metric);
    json_put_text(object, "kind", finding_kind_names[finding->kind]);
    json_put_number(object, "change", finding->change);
    json_put_text(object, "from", finding->from);
    json_put_text(object, "to", finding->to);
    return object;
}

json_t *verdict_to_json(const Verdict *verdict)
{
    Outcome outcome = verdict_outcome(verdict);
    json_t *object =
        json_pack("{si ss ss}", "version", VERDICT_VERSION, "verdict",
                  outcome >= OUTCOME_FAIL ? "fail" : "pass", "outcome", outcome_names[outcome]);
    json_put_text(object, "commit", verdict->commit);
    json_put_text(object, "base", verdict->base);
    json_put_text(object, "testbed", verdict->testbed);
    json_put_text(object, "manifest", verdict->manifest);
    json_put_text(object, "error", verdict->error);
    json_put_list(object, "results", verdict->results, (JsonWriter)result_to_json);
    json_put_list(object, "open", verdict->open, (JsonWriter)finding_to_json);
    json_put_list(object, "failures", verdict->failures, (JsonWriter)failure_to_json);
    json_put_list(object, "notes", verdict->notes, (JsonWriter)json_text);
    return object;
}

bool verdict_save(const char *path, const Verdict *verdict, const Run *run, GError **error)
{
    g_autoptr(json_t) object = verdict_to_json(verdict);
    if (run)
        json_object_set_new(object, "run", run_to_json(run));
    g_autofree char *text = json_to_text(object, false);
    return file_write_text(path, text, error);
}

static double number_at(const json_t *array, size_t index)
{
    const json_t *value = json_array_get(array, index);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

static void read_result_details(Result *result, const json_t *object, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(result_numbers); i++)
        RESULT_NUMBER(result, i) = json_get_number(object, result_numbers[i].key, NAN, error);
    const json_t *interval = json_get_array(object, "interval", error);
    result->low = number_at(interval, 0);
    result->high = number_at(interval, 1);

    const json_t *passes = json_get_array(object, "passes", error);
    for (size_t i = 0; i < MIN(json_array_size(passes), LIMIT_PASSES); i++) {
        const json_t *item = json_array_get(passes, i);
        PassChange pass = { .name = g_intern_string(json_require_text(item, "name", error)) };
        pass.change_ms = json_get_number(item, "change_ms", NAN, error);
        g_array_append_val(result->passes, pass);
    }
    const json_t *trend = json_get_array(object, "trend", error);
    for (size_t i = 0; i < MIN(json_array_size(trend), HISTORY_KEPT_RUNS); i++) {
        double value = number_at(trend, i);
        g_array_append_val(result->trend, value);
    }
}

static Result *result_from_json(const json_t *object, GError **error)
{
    Benchmark benchmark = { .name = g_intern_string(json_require_text(object, "name", error)) };
    Metric metric = { .name = g_intern_string(json_require_text(object, "metric", error)) };
    const char *unit = json_get_text(object, "unit", error);
    metric.unit = g_intern_string(unit ? unit : "");
    metric.direction = json_get_choice(object, "better", direction_names, error);
    benchmark.gated = json_get_flag(object, "gate", true, error);
    benchmark.line = json_get_count(object, "line", G_MAXINT, error);
    if (!json_require_text(object, "status", error) || *error)
        return NULL;

    Result *result = result_new(&benchmark, &metric);
    result->status = json_get_choice(object, "status", status_names, error);
    result->evidence = json_get_choice(object, "evidence", evidence_names, error);
    result->note = g_strdup(json_get_text(object, "note", error));
    read_result_details(result, object, error);
    if (*error)
        g_clear_pointer(&result, result_free);
    return result;
}

static Finding *finding_from_json(const json_t *object, GError **error)
{
    Finding *finding = g_new0(Finding, 1);
    finding->name = g_intern_string(json_require_text(object, "name", error));
    finding->metric = g_intern_string(json_require_text(object, "metric", error));
    finding->kind = json_get_choice(object, "kind", finding_kind_names, error);
    finding->change = json_get_number(object, "change", NAN, error);
    finding->from = g_strdup(json_get_text(object, "from", error));
    finding->to = g_strdup(json_get_text(object, "to", error));
    if (*error)
        g_clear_pointer(&finding, finding_free);
    return finding;
}

static char *note_from_json(const json_t *value, GError **error)
{
    if (!json_is_string(value))
        error_set(error, "it must be a string");
    return g_strdup(json_string_value(value));
}

static bool read_verdict(Verdict *verdict, Run **run, const json_t *object, GError **error)
{
    if (!json_object_get(object, "verdict") || !json_object_get(object, "results"))
        return error_set(error, "this is not a verdict; write one with 'benchgate check --save'");
    if (json_get_number(object, "version", VERDICT_VERSION, error) > VERDICT_VERSION)
        return error_set(error, "a newer benchgate saved this verdict; upgrade this one");
    verdict->commit = g_strdup(json_get_text(object, "commit", error));
    verdict->base = g_strdup(json_get_text(object, "base", error));
    verdict->testbed = g_strdup(json_get_text(object, "testbed", error));
    verdict->manifest = g_strdup(json_get_text(object, "manifest", error));
    verdict->error = g_strdup(json_get_text(object, "error", error));
    const json_t *saved_run = json_get_object(object, "run", error);
    if (!json_get_list(object, "results", LIMIT_RESULTS, (JsonReader)result_from_json,
                       verdict->results, error) ||
        !json_get_list(object, "open", LIMIT_RESULTS, (JsonReader)finding_from_json, verdict->open,
                       error) ||
        !json_get_list(object, "failures", LIMIT_BENCHMARKS, (JsonReader)failure_from_json,
                       verdict->failures, error) ||
        !json_get_list(object, "notes", LIMIT_BENCHMARKS, (JsonReader)note_from_json,
                       verdict->notes, error))
        return false;
    if (saved_run && !(*run = run_from_json(saved_run, error)))
        return error_prefix(error, "run: ");
    return true;
}

Verdict *verdict_load(const char *path, Run **run, GError **error)
{
    *run = NULL;
    const char *name = file_display_name(path);
    g_autofree char *text = file_read_text(path, LIMIT_FILE_BYTES, error);
    g_autoptr(json_t) object = text ? json_parse(text, strlen(text), name, error) : NULL;
    if (!object)
        return NULL;
    g_autoptr(Verdict) verdict = verdict_new();
    if (!read_verdict(verdict, run, object, error)) {
        error_prefix(error, "%s: ", name);
        return NULL;
    }
    verdict_sort(verdict);
    return g_steal_pointer(&verdict);
}
