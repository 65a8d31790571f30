#include "paired/trial.h"

#include <math.h>

#include "judge/passes.h"
#include "paired/entrant.h"
#include "paired/scoresheet.h"
#include "util/platform.h"
#include "util/text.h"

enum {
    DUETS_PER_SOLO = 8, /* solo rounds go on, to see that the duet stays sound */
    ROUNDS_PER_BLOCK = 6,
    SOLOS_FOR_PASSES = 10, /* duets give no pass timings, and a few are too noisy to blame one */
    MEMORY_HEADROOM = 2,
};

static const double SMALL_CHANGE = 0.1;

typedef enum { ROUND_SOLO, ROUND_DUET, ROUND_INSTRUCTIONS, ROUND_KINDS } RoundKind;

struct Trial {
    Entrant entrants[SIDE_COUNT];
    Scoresheet sheet;
    Methods methods;
    GArray *cpus; /* that a duet can be pinned to */
    unsigned rounds[ROUND_KINDS];
    unsigned baseline_starts[ROUND_KINDS]; /* the rounds in which it went first */
    RoundKind next;
};

static const Entry *entry_of(const Trial *trial)
{
    return &trial->entrants[SIDE_CANDIDATE].entry;
}

Trial *trial_new(const Pairing *pairing, const PairedOptions *options)
{
    Trial *trial = g_new0(Trial, 1);
    const char *name = pairing->sides[SIDE_CANDIDATE].entry->name;
    for (Side side = 0; side < SIDE_COUNT; side++)
        entrant_init(&trial->entrants[side], &pairing->sides[side], name, options);
    scoresheet_init(&trial->sheet);
    trial->cpus = platform_cpus();

    const Entry *entry = entry_of(trial);
    methods_init(&trial->methods, isnan(entry->threshold) ? DEFAULT_THRESHOLD : entry->threshold);
    trial->methods.possible[METHOD_CALM] = trial->methods.possible[METHOD_NET] = !entry->results;
    trial->methods.possible[METHOD_DUET] = !entry->results && !entry->exclusive && trial->cpus->len;
    return trial;
}

void trial_free(Trial *trial)
{
    if (!trial)
        return;
    for (Side side = 0; side < SIDE_COUNT; side++)
        entrant_clear(&trial->entrants[side]);
    methods_clear(&trial->methods);
    scoresheet_clear(&trial->sheet);
    g_array_unref(trial->cpus);
    g_free(trial);
}

const char *trial_name(const Trial *trial)
{
    return entry_of(trial)->name;
}

static bool has_failed(const Trial *trial)
{
    return trial->entrants[SIDE_BASELINE].failure || trial->entrants[SIDE_CANDIDATE].failure;
}

static bool can_run_together(const Entrant *baseline, const Entrant *candidate)
{
    bool share_a_tree = g_strcmp0(baseline->contender.root, candidate->contender.root) == 0;
    if (baseline->serves || candidate->serves ||
        (share_a_tree && (baseline->wrote_files || candidate->wrote_files)))
        return false;
    return MEMORY_HEADROOM * (baseline->peak_bytes + candidate->peak_bytes) <
           platform_available_memory_bytes();
}

/* Takes over the arrays. */
static void enter_benchmarks(Trial *trial, Method method, GPtrArray *benchmarks[SIDE_COUNT])
{
    scoresheet_enter(&trial->sheet, method, benchmarks);
    for (Side side = 0; side < SIDE_COUNT; side++)
        g_clear_pointer(&benchmarks[side], g_ptr_array_unref);
}

static void enter_samples(Trial *trial, Method method, const Sample samples[SIDE_COUNT])
{
    Sample converted[] = { samples[SIDE_BASELINE], samples[SIDE_CANDIDATE] };
    methods_convert(&trial->methods, method, converted);
    GPtrArray *benchmarks[SIDE_COUNT] = { NULL };
    for (Side side = 0; side < SIDE_COUNT; side++)
        if (!trial->entrants[side].failure)
            benchmarks[side] = entrant_benchmarks(&trial->entrants[side], &converted[side]);
    enter_benchmarks(trial, method, benchmarks);
}

static void play_solo(Trial *trial, Sampler *sampler, Side first, Sample samples[SIDE_COUNT])
{
    Methods *methods = &trial->methods;
    Entrant *entrants = trial->entrants;
    SampleFlags flags = methods_need_watching(methods) ? SAMPLE_WATCH : SAMPLE_PLAIN;
    entrant_take(&entrants[first], sampler, flags, &samples[first]);
    entrant_take(&entrants[!first], sampler, flags, &samples[!first]);

    if (methods->possible[METHOD_DUET])
        methods->possible[METHOD_DUET] =
            can_run_together(&entrants[SIDE_BASELINE], &entrants[SIDE_CANDIDATE]);
    if (flags == SAMPLE_WATCH && !has_failed(trial))
        methods_observe(methods, samples, false);
    enter_samples(trial, METHOD_WALL, samples);
    for (Method method = METHOD_CALM; method <= METHOD_NET && !has_failed(trial); method++)
        if (methods->possible[method])
            enter_samples(trial, method, samples);
}

static void play_duet(Trial *trial, Sampler *sampler, Side first, Sample samples[SIDE_COUNT])
{
    guint core = trial->rounds[ROUND_DUET] % trial->cpus->len;
    bool with_run = methods_allow(&trial->methods, METHOD_DUET, METRIC_RUNTIME);
    if (!entrant_take_duet(trial->entrants, first, g_array_index(trial->cpus, int, core), sampler,
                           with_run ? SAMPLE_PLAIN : SAMPLE_SKIP_RUN, samples)) {
        trial->methods.possible[METHOD_DUET] = false;
        return;
    }
    methods_observe(&trial->methods, samples, true);
    enter_samples(trial, METHOD_DUET, samples);
}

static void play_instructions(Trial *trial, Sampler *sampler, Side first)
{
    GPtrArray *benchmarks[SIDE_COUNT];
    benchmarks[first] = entrant_count_instructions(&trial->entrants[first], sampler);
    benchmarks[!first] = entrant_count_instructions(&trial->entrants[!first], sampler);
    enter_benchmarks(trial, METHOD_WALL, benchmarks);
}

/* Each side goes first in half the rounds of a block, at random: no rhythm of the machine can
 * favour a side, and neither can a run of luck. */
static Side draw_first(unsigned rounds, unsigned baseline_starts)
{
    unsigned block_end = (rounds / ROUNDS_PER_BLOCK + 1) * ROUNDS_PER_BLOCK;
    unsigned lot = g_random_int_range(0, (gint32)(block_end - rounds));
    return lot < block_end / SIDE_COUNT - baseline_starts ? SIDE_BASELINE : SIDE_CANDIDATE;
}

static void play(Trial *trial, Sampler *sampler, RoundKind kind)
{
    Side first = draw_first(trial->rounds[kind], trial->baseline_starts[kind]);
    Sample samples[SIDE_COUNT] = { 0 };
    if (kind == ROUND_INSTRUCTIONS)
        play_instructions(trial, sampler, first);
    else if (kind == ROUND_DUET)
        play_duet(trial, sampler, first, samples);
    else
        play_solo(trial, sampler, first, samples);
    for (Side side = 0; side < SIDE_COUNT; side++)
        sample_clear(&samples[side]);
    trial->baseline_starts[kind] += first == SIDE_BASELINE;
    trial->rounds[kind]++;
}

void trial_play_round(Trial *trial, Sampler *sampler)
{
    play(trial, sampler, trial->next);
    if (entry_of(trial)->instructions && trial->rounds[ROUND_INSTRUCTIONS] == 0)
        play(trial, sampler, ROUND_INSTRUCTIONS);
}

unsigned trial_count_rounds(const Trial *trial)
{
    if (trial->next == ROUND_INSTRUCTIONS)
        return trial->rounds[ROUND_INSTRUCTIONS];
    bool duets_count = methods_allow(&trial->methods, METHOD_DUET, METRIC_TIME);
    return MAX(trial->rounds[ROUND_SOLO], duets_count ? trial->rounds[ROUND_DUET] : 0);
}

size_t trial_count_tests(const Trial *trial)
{
    size_t count = 0;
    for (guint i = 0; i < trial->sheet.rows->len; i++) {
        const Row *row = trial->sheet.rows->pdata[i];
        const Result *result = row->series[METHOD_WALL]->result;
        for (Method method = 0; row_is_paired(row) && result->gated && method < METHOD_COUNT;
             method++)
            count += methods_might_allow(&trial->methods, method, result->metric);
    }
    return count;
}

static const PairedSeries *best_series(const Trial *trial, const Row *row)
{
    return row->series[row_best_method(row, &trial->methods)];
}

/* The kind of round that teaches most about this row. */
static RoundKind round_for(const Trial *trial, const Row *row)
{
    const char *metric = row->series[METHOD_WALL]->result->metric;
    if (entry_of(trial)->instructions && g_str_equal(metric, METRIC_INSTRUCTIONS))
        return ROUND_INSTRUCTIONS;
    return methods_allow(&trial->methods, METHOD_DUET, metric) ? ROUND_DUET : ROUND_SOLO;
}

static RoundKind choose_round(const Trial *trial, const bool wanted[ROUND_KINDS])
{
    unsigned solos = trial->rounds[ROUND_SOLO], duets = trial->rounds[ROUND_DUET];
    bool wants_timing = wanted[ROUND_SOLO] || wanted[ROUND_DUET];
    if (wanted[ROUND_INSTRUCTIONS] &&
        (!wants_timing || trial->rounds[ROUND_INSTRUCTIONS] <= solos + duets))
        return ROUND_INSTRUCTIONS;
    bool solo_is_due =
        wanted[ROUND_SOLO] ? duets >= solos : duets / DUETS_PER_SOLO + USAGE_FEWEST_ROUNDS > solos;
    return wanted[ROUND_DUET] && !solo_is_due ? ROUND_DUET : ROUND_SOLO;
}

static bool has_moved(const Result *result)
{
    return result->status == STATUS_REGRESSED || result->status == STATUS_IMPROVED;
}

static bool is_moved_time(const Result *result)
{
    return has_moved(result) && g_str_equal(result->metric, METRIC_TIME);
}

bool trial_judge(Trial *trial, double alarm_rate)
{
    bool wanted[ROUND_KINDS] = { false };
    for (guint i = 0; i < trial->sheet.rows->len; i++) {
        Row *row = trial->sheet.rows->pdata[i];
        for (Method method = 0; method < METHOD_COUNT; method++)
            paired_series_judge(row->series[method], alarm_rate);
        const PairedSeries *series = best_series(trial, row);
        if (row_is_paired(row) && !series->settled && !series->informative)
            wanted[round_for(trial, row)] = true;
        if (is_moved_time(series->result) && trial->entrants[SIDE_CANDIDATE].reports_passes &&
            trial->rounds[ROUND_SOLO] < SOLOS_FOR_PASSES)
            wanted[ROUND_SOLO] = true;
    }
    trial->next = choose_round(trial, wanted);
    return has_failed(trial) ||
           !(wanted[ROUND_SOLO] || wanted[ROUND_DUET] || wanted[ROUND_INSTRUCTIONS]);
}

bool trial_looks_worse(const Trial *trial)
{
    for (guint i = 0; i < trial->sheet.rows->len; i++) {
        const Row *row = trial->sheet.rows->pdata[i];
        const PairedSeries *series = best_series(trial, row);
        if (!series->settled && series->result->gated && result_reaches_threshold(series->result))
            return true;
    }
    return false;
}

bool trial_found_small_change(const Trial *trial)
{
    for (guint i = 0; !has_failed(trial) && i < trial->sheet.rows->len; i++) {
        const Row *row = trial->sheet.rows->pdata[i];
        const PairedSeries *series = best_series(trial, row);
        if (has_moved(series->result) && !series->informative && !series->repeatable &&
            fabs(series->result->change) < SMALL_CHANGE)
            return true;
    }
    return false;
}

static void explain(const Trial *trial, const PairedSeries *series, Method method, Result *result)
{
    const Failure *failure = trial->entrants[SIDE_BASELINE].failure;
    static const char *const remarks[METHOD_COUNT] = { "", " with enough free CPUs",
                                                       ", without waits for a CPU", "" };
    g_autofree char *rounds =
        g_strdup_printf("%zu %s%s%s", series->judged, method == METHOD_DUET ? "duet" : "solo round",
                        text_plural(series->judged), remarks[method]);
    if (failure && (result->status == STATUS_NEW || result->status == STATUS_INCONCLUSIVE))
        result_note(result, "the baseline could not run it: %s", failure->cause);
    else if (result->status == STATUS_INCONCLUSIVE && !series->informative)
        result_note(result, "the budget ended after %s; a larger --budget may decide it", rounds);
    else if (series->judged > 0 && !series->informative)
        result_note(result, "measured in %s", rounds);
}

static void explain_passes(Result *result, GPtrArray *const totals[SIDE_COUNT])
{
    const Benchmark *found[SIDE_COUNT] = { NULL };
    for (Side side = 0; side < SIDE_COUNT; side++)
        for (guint i = 0; i < totals[side]->len; i++)
            if (((const Benchmark *)totals[side]->pdata[i])->name == result->name)
                found[side] = totals[side]->pdata[i];
    if (found[SIDE_BASELINE] && found[SIDE_CANDIDATE])
        judge_explain_passes(result, &found[SIDE_BASELINE], 1, 1, found[SIDE_CANDIDATE]);
}

void trial_conclude(Trial *trial, Verdict *verdict)
{
    Entrant *baseline = &trial->entrants[SIDE_BASELINE],
            *candidate = &trial->entrants[SIDE_CANDIDATE];
    bool baseline_must_run = baseline->contender.entry != candidate->contender.entry;
    Entrant *failed = candidate->failure ? candidate : baseline_must_run ? baseline : NULL;
    if (failed && failed->failure) {
        g_free(failed->failure->name);
        failed->failure->name = g_strdup(failed->contender.entry->name);
        g_ptr_array_add(verdict->failures, g_steal_pointer(&failed->failure));
        return;
    }
    g_autoptr(GPtrArray) before = entrant_totals(baseline);
    g_autoptr(GPtrArray) after = entrant_totals(candidate);
    for (guint i = 0; i < trial->sheet.rows->len; i++) {
        Row *row = trial->sheet.rows->pdata[i];
        Method method = row_best_method(row, &trial->methods);
        Result *result = row_take_result(row, method);
        explain(trial, row->series[method], method, result);
        if (is_moved_time(result))
            explain_passes(result, (GPtrArray *[]){ before, after });
        g_ptr_array_add(verdict->results, result);
    }
}
