#include "paired/trial.h"

#include <math.h>

#include "judge/passes.h"
#include "paired/duet.h"
#include "paired/entrant.h"
#include "paired/ledger.h"
#include "util/platform.h"
#include "util/text.h"

enum {
    DUETS_PER_SOLO = 8,    /* solo rounds go on, to see that the duet stays sound */
    SOLOS_TO_QUALIFY = 30, /* a duet that is not sound by then is given up */
    MEMORY_HEADROOM = 2,
};

/* A sample is the entry's command, and then the program that it produced. */
typedef enum { PHASE_COMMAND, PHASE_RUN, PHASE_COUNT } Phase;

typedef enum { ROUND_SOLO, ROUND_DUET, ROUND_INSTRUCTIONS, ROUND_KINDS } RoundKind;

struct Trial {
    Entrant entrants[SIDE_COUNT];
    Ledger ledger;
    unsigned rounds[ROUND_KINDS];
    Side first[ROUND_KINDS]; /* in the last round of that kind */
    RoundKind next;

    GArray *cpus; /* for duets; empty once they are ruled out */
    DuetRecord records[PHASE_COUNT];
    bool duet_stands[PHASE_COUNT];
};

Trial *trial_new(const Pairing *pairing, const PairedOptions *options)
{
    Trial *trial = g_new0(Trial, 1);
    for (Side side = 0; side < SIDE_COUNT; side++)
        entrant_init(&trial->entrants[side], &pairing->sides[side],
                     pairing->sides[SIDE_CANDIDATE].entry->name, options);
    for (Phase phase = 0; phase < PHASE_COUNT; phase++)
        duet_record_init(&trial->records[phase]);
    ledger_init(&trial->ledger);
    trial->cpus = platform_cpus();
    return trial;
}

void trial_free(Trial *trial)
{
    if (!trial)
        return;
    for (Side side = 0; side < SIDE_COUNT; side++)
        entrant_clear(&trial->entrants[side]);
    for (Phase phase = 0; phase < PHASE_COUNT; phase++)
        duet_record_clear(&trial->records[phase]);
    ledger_clear(&trial->ledger);
    g_array_unref(trial->cpus);
    g_free(trial);
}

static const Entry *entry_of(const Trial *trial)
{
    return &trial->entrants[SIDE_CANDIDATE].entry;
}

const char *trial_name(const Trial *trial)
{
    return entry_of(trial)->name;
}

static bool has_failed(const Trial *trial)
{
    return trial->entrants[SIDE_BASELINE].failure || trial->entrants[SIDE_CANDIDATE].failure;
}

static bool can_share_a_core(const Trial *trial)
{
    const Entrant *baseline = &trial->entrants[SIDE_BASELINE];
    const Entrant *candidate = &trial->entrants[SIDE_CANDIDATE];
    if (has_failed(trial) || entry_of(trial)->exclusive || entry_of(trial)->results ||
        baseline->serves || candidate->serves)
        return false;
    bool share_a_tree = g_str_equal(baseline->contender.root, candidate->contender.root);
    if (share_a_tree && (baseline->wrote_files || candidate->wrote_files))
        return false;
    return MEMORY_HEADROOM * (baseline->peak_bytes + candidate->peak_bytes) <
           platform_available_memory_bytes();
}

static void rule_out_duets(Trial *trial)
{
    g_array_set_size(trial->cpus, 0);
}

static void record_usage(Trial *trial, Method method, const Sample samples[SIDE_COUNT])
{
    UsagePair pairs[PHASE_COUNT];
    for (Side side = 0; side < SIDE_COUNT; side++) {
        const Sample *sample = &samples[side];
        pairs[PHASE_COMMAND].sides[side] = (Usage){ sample->cpu_ms, sample_blocked_ms(sample) };
        pairs[PHASE_RUN].sides[side] =
            (Usage){ sample->runtime_cpu_ms,
                     sample->runtime_ms - sample->runtime_cpu_ms - sample->runtime_run_queue_ms };
    }
    for (Phase phase = 0; phase < PHASE_COUNT; phase++) {
        DuetRecord *record = &trial->records[phase];
        if (!isnan(pairs[phase].sides[SIDE_CANDIDATE].cpu_ms))
            g_array_append_val(method == METHOD_SOLO ? record->solos : record->duets, pairs[phase]);
    }
}

/* Takes over the arrays. */
static void enter_round(Trial *trial, Method method, GPtrArray *benchmarks[SIDE_COUNT])
{
    ledger_enter(&trial->ledger, method, benchmarks);
    for (Side side = 0; side < SIDE_COUNT; side++)
        g_clear_pointer(&benchmarks[side], g_ptr_array_unref);
}

static void play_solo(Trial *trial, Sampler *sampler, Side first)
{
    SampleFlags flags = trial->cpus->len > 0 ? SAMPLE_WATCH : SAMPLE_PLAIN;
    Sample samples[SIDE_COUNT] = { 0 };
    GPtrArray *benchmarks[SIDE_COUNT] = { NULL };
    for (unsigned turn = 0; turn < SIDE_COUNT; turn++) {
        Side side = (first + turn) % SIDE_COUNT;
        if (entrant_take(&trial->entrants[side], sampler, flags, &samples[side]))
            benchmarks[side] = entrant_benchmarks(&trial->entrants[side], &samples[side]);
    }
    if (trial->cpus->len > 0 && can_share_a_core(trial))
        record_usage(trial, METHOD_SOLO, samples);
    else
        rule_out_duets(trial);
    enter_round(trial, METHOD_SOLO, benchmarks);
    for (Side side = 0; side < SIDE_COUNT; side++)
        sample_clear(&samples[side]);
}

static void play_duet(Trial *trial, Sampler *sampler, Side first)
{
    /* Each core gets both orders. */
    int cpu =
        g_array_index(trial->cpus, int, trial->rounds[ROUND_DUET] / SIDE_COUNT % trial->cpus->len);
    bool with_run = trial->duet_stands[PHASE_RUN];
    Sample samples[SIDE_COUNT];
    if (!entrant_take_duet(trial->entrants, first, cpu, sampler,
                           with_run ? SAMPLE_PLAIN : SAMPLE_SKIP_RUN, samples)) {
        rule_out_duets(trial);
        return;
    }
    record_usage(trial, METHOD_DUET, samples);
    GPtrArray *benchmarks[SIDE_COUNT];
    for (Side side = 0; side < SIDE_COUNT; side++) {
        Sample *sample = &samples[side];
        sample->wall_ms = sample->cpu_ms + duet_common_wait_ms(&trial->records[PHASE_COMMAND]);
        if (with_run)
            sample->runtime_ms =
                sample->runtime_cpu_ms + duet_common_wait_ms(&trial->records[PHASE_RUN]);
        benchmarks[side] = entrant_benchmarks(&trial->entrants[side], sample);
        sample_clear(sample);
    }
    enter_round(trial, METHOD_DUET, benchmarks);
}

static void play_instructions(Trial *trial, Sampler *sampler, Side first)
{
    GPtrArray *benchmarks[SIDE_COUNT];
    benchmarks[first] = entrant_count_instructions(&trial->entrants[first], sampler);
    benchmarks[!first] = entrant_count_instructions(&trial->entrants[!first], sampler);
    enter_round(trial, METHOD_SOLO, benchmarks);
}

void trial_play_round(Trial *trial, Sampler *sampler)
{
    static void (*const play[])(Trial *, Sampler *, Side) = {
        [ROUND_SOLO] = play_solo,
        [ROUND_DUET] = play_duet,
        [ROUND_INSTRUCTIONS] = play_instructions,
    };
    /* A coin, and then its opposite: no rhythm of the machine can favour a side, and neither can
     * a run of luck. */
    RoundKind kind = trial->next;
    trial->first[kind] = trial->rounds[kind] % 2 ? !trial->first[kind] : g_random_boolean();
    play[kind](trial, sampler, trial->first[kind]);
    trial->rounds[kind]++;

    if (entry_of(trial)->instructions && trial->rounds[ROUND_INSTRUCTIONS] == 0) {
        trial->next = ROUND_INSTRUCTIONS;
        trial_play_round(trial, sampler);
    }
}

unsigned trial_count_rounds(const Trial *trial)
{
    unsigned timed = trial->rounds[ROUND_SOLO] +
                     (trial->duet_stands[PHASE_COMMAND] ? trial->rounds[ROUND_DUET] : 0);
    return trial->next == ROUND_INSTRUCTIONS ? trial->rounds[ROUND_INSTRUCTIONS] : timed;
}

size_t trial_count_tests(const Trial *trial)
{
    size_t count = 0;
    for (guint i = 0; i < trial->ledger.rows->len; i++) {
        const Row *row = trial->ledger.rows->pdata[i];
        count += row_is_paired(row) && row->series[METHOD_SOLO]->result->gated;
    }
    return count * (trial->cpus->len > 0 ? METHOD_COUNT : 1);
}

/* The kind of round that teaches most about this row. */
static RoundKind round_for(const Trial *trial, const Row *row)
{
    const PairedSeries *solo = row->series[METHOD_SOLO];
    if (!entry_of(trial)->results && g_str_equal(solo->result->metric, METRIC_INSTRUCTIONS))
        return ROUND_INSTRUCTIONS;
    Phase phase = g_str_equal(solo->result->metric, METRIC_RUNTIME) ? PHASE_RUN : PHASE_COMMAND;
    return trial->duet_stands[phase] && !solo->settled ? ROUND_DUET : ROUND_SOLO;
}

static Method method_for(const Trial *trial, const Row *row)
{
    bool duets_say_more = row->series[METHOD_DUET]->judged >= DUET_FEWEST_SOLO_ROUNDS;
    return round_for(trial, row) == ROUND_DUET && duets_say_more ? METHOD_DUET : METHOD_SOLO;
}

static void review_duets(Trial *trial)
{
    double threshold =
        isnan(entry_of(trial)->threshold) ? DEFAULT_THRESHOLD : entry_of(trial)->threshold;
    bool stands = trial->cpus->len > 0;
    for (Phase phase = 0; phase < PHASE_COUNT; phase++) {
        stands = stands && duet_is_sound(&trial->records[phase], threshold);
        trial->duet_stands[phase] = stands;
    }
    if (!trial->duet_stands[PHASE_COMMAND] && trial->rounds[ROUND_SOLO] >= SOLOS_TO_QUALIFY)
        rule_out_duets(trial);
}

static RoundKind choose_round(const Trial *trial, const bool wanted[ROUND_KINDS])
{
    unsigned solos = trial->rounds[ROUND_SOLO], duets = trial->rounds[ROUND_DUET];
    bool solo_is_due = wanted[ROUND_SOLO] ? duets >= solos : duets >= DUETS_PER_SOLO * (solos - 2);
    if (wanted[ROUND_INSTRUCTIONS] && (trial->rounds[ROUND_INSTRUCTIONS] <= solos + duets ||
                                       !(wanted[ROUND_SOLO] || wanted[ROUND_DUET])))
        return ROUND_INSTRUCTIONS;
    return wanted[ROUND_DUET] && !solo_is_due ? ROUND_DUET : ROUND_SOLO;
}

bool trial_judge(Trial *trial, double alarm_rate)
{
    review_duets(trial);
    bool wanted[ROUND_KINDS] = { false }, decided = true;
    for (guint i = 0; i < trial->ledger.rows->len; i++) {
        Row *row = trial->ledger.rows->pdata[i];
        for (Method method = 0; method < METHOD_COUNT; method++)
            paired_series_judge(row->series[method], alarm_rate);
        const PairedSeries *series = row->series[method_for(trial, row)];
        if (row_is_paired(row) && !series->settled && !series->informative) {
            wanted[round_for(trial, row)] = true;
            decided = false;
        }
    }
    trial->next = choose_round(trial, wanted);
    return decided || has_failed(trial);
}

static void explain(const Trial *trial, const Row *row, Method method, Result *result)
{
    const Failure *failure = trial->entrants[SIDE_BASELINE].failure;
    size_t pairs = row->series[method]->judged;
    const char *noun = method == METHOD_DUET ? "duet" : "solo round";
    if (failure && (result->status == STATUS_NEW || result->status == STATUS_INCONCLUSIVE))
        result_note(result, "the baseline could not run it: %s", failure->cause);
    else if (result->status == STATUS_INCONCLUSIVE && !row->series[method]->informative)
        result_note(result, "the budget ended after %zu %s%s; a larger --budget may decide it",
                    pairs, noun, text_plural(pairs));
    else if (pairs > 0)
        result_note(result, "measured in %zu %s%s", pairs, noun, text_plural(pairs));
}

/* Duets give no pass timings, so these always come from the solo rounds. */
static void explain_passes(Result *result, GPtrArray *const totals[SIDE_COUNT])
{
    bool moved = result->status == STATUS_REGRESSED || result->status == STATUS_IMPROVED;
    if (!moved || !g_str_equal(result->metric, METRIC_TIME))
        return;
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
    for (guint i = 0; i < trial->ledger.rows->len; i++) {
        Row *row = trial->ledger.rows->pdata[i];
        Method method = method_for(trial, row);
        Result *result = row_take_result(row, method);
        explain(trial, row, method, result);
        explain_passes(result, (GPtrArray *[]){ before, after });
        g_ptr_array_add(verdict->results, result);
    }
}
