#include "paired/methods.h"

#include <math.h>

/* Watching costs a little precision, so it ends if it has led to nothing by then. */
enum { SOLOS_TO_QUALIFY = 40 };

void methods_init(Methods *methods, double threshold)
{
    *methods = (Methods){ .threshold = threshold, .possible = { true, true, true, true } };
    for (Phase phase = 0; phase < PHASE_COUNT; phase++) {
        methods->sound[METHOD_WALL][phase] = true;
        usage_record_init(&methods->records[phase]);
    }
}

void methods_clear(Methods *methods)
{
    for (Phase phase = 0; phase < PHASE_COUNT; phase++)
        usage_record_clear(&methods->records[phase]);
}

bool methods_need_watching(const Methods *methods)
{
    return methods->possible[METHOD_CALM] || methods->possible[METHOD_NET] ||
           methods->possible[METHOD_DUET];
}

static Usage usage_of(const Sample *sample, Phase phase)
{
    if (phase == PHASE_RUN) {
        double queued_ms = sample->runtime_run_queue_ms;
        double blocked_ms = sample->runtime_ms - sample->runtime_cpu_ms - queued_ms;
        return (Usage){ sample->runtime_cpu_ms, blocked_ms, queued_ms, NAN };
    }
    /* A command whose only pause was its exit never blocked. The time that is left over went to
     * the hypervisor, or to waking the launcher. */
    double blocked_ms = sample_blocked_ms(sample);
    double stolen_ms = sample->voluntary_switches <= 1 ? fmax(blocked_ms, 0) : 0;
    return (Usage){ sample->cpu_ms, blocked_ms - stolen_ms, sample->run_queue_ms + stolen_ms,
                    sample->voluntary_switches };
}

static UsagePair pair_of(const Sample samples[SIDE_COUNT], Phase phase)
{
    return (UsagePair){ { usage_of(&samples[SIDE_BASELINE], phase),
                          usage_of(&samples[SIDE_CANDIDATE], phase) } };
}

static void review(Methods *methods)
{
    for (Phase phase = 0; phase < PHASE_COUNT; phase++) {
        const UsageRecord *record = &methods->records[phase];
        /* Past the qualifying rounds, these answers are not going to change. */
        if (record->solos->len <= SOLOS_TO_QUALIFY) {
            methods->sound[METHOD_CALM][phase] = usage_shows_lost_parallelism(record);
            methods->sound[METHOD_NET][phase] = usage_allows_net_time(record, methods->threshold);
        }
        methods->sound[METHOD_DUET][phase] =
            methods->possible[METHOD_DUET] && usage_allows_duet(record, methods->threshold) &&
            (phase == PHASE_COMMAND || methods->sound[METHOD_DUET][PHASE_COMMAND]);
    }
    if (methods->records[PHASE_COMMAND].solos->len < SOLOS_TO_QUALIFY)
        return;
    for (Method method = 0; method < METHOD_COUNT; method++)
        methods->possible[method] &=
            methods->sound[method][PHASE_COMMAND] || methods->sound[method][PHASE_RUN];
}

void methods_observe(Methods *methods, const Sample samples[SIDE_COUNT], bool in_duet)
{
    for (Phase phase = 0; phase < PHASE_COUNT; phase++) {
        UsageRecord *record = &methods->records[phase];
        UsagePair pair = pair_of(samples, phase);
        if (!isnan(pair.sides[SIDE_CANDIDATE].cpu_ms))
            g_array_append_val(in_duet ? record->duets : record->solos, pair);
    }
    review(methods);
}

bool methods_might_allow(const Methods *methods, Method method, const char *metric)
{
    bool is_wall_time = g_str_equal(metric, METRIC_TIME) || g_str_equal(metric, METRIC_RUNTIME);
    return methods->possible[method] &&
           (method == METHOD_WALL || method == METHOD_DUET || is_wall_time);
}

bool methods_allow(const Methods *methods, Method method, const char *metric)
{
    Phase phase = g_str_equal(metric, METRIC_RUNTIME) ? PHASE_RUN : PHASE_COMMAND;
    return methods_might_allow(methods, method, metric) && methods->sound[method][phase];
}

static double time_by(const Methods *methods, Method method, Phase phase, const UsagePair *pair,
                      Side side)
{
    const Usage *usage = &pair->sides[side];
    double net_ms = usage->cpu_ms + usage->blocked_ms;
    if (method == METHOD_CALM)
        return usage_is_calm(pair) ? net_ms + usage->queued_ms : NAN;
    return method == METHOD_NET ? net_ms
                                : usage->cpu_ms + usage_common_wait_ms(&methods->records[phase]);
}

void methods_convert(const Methods *methods, Method method, Sample samples[SIDE_COUNT])
{
    for (Phase phase = 0; method != METHOD_WALL && phase < PHASE_COUNT; phase++) {
        UsagePair pair = pair_of(samples, phase);
        for (Side side = 0; side < SIDE_COUNT; side++)
            *(phase == PHASE_RUN ? &samples[side].runtime_ms : &samples[side].wall_ms) =
                time_by(methods, method, phase, &pair, side);
    }
}
