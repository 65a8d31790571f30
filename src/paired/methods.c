#include "paired/methods.h"

#include <math.h>

/* Watching costs a little precision, so it ends if it has led to nothing by then. */
enum { SOLOS_TO_QUALIFY = 40 };

void methods_init(Methods *methods, double threshold)
{
    *methods = (Methods){ .threshold = threshold, .possible = { true, true, true } };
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
    return methods->possible[METHOD_NET] || methods->possible[METHOD_DUET];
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

static void review(Methods *methods)
{
    for (Phase phase = 0; phase < PHASE_COUNT; phase++) {
        const UsageRecord *record = &methods->records[phase];
        /* Past the qualifying rounds, the answer for net time is not going to change. */
        if (record->solos->len <= SOLOS_TO_QUALIFY)
            methods->sound[METHOD_NET][phase] = usage_allows_net_time(record, methods->threshold);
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
        UsagePair pair = { { usage_of(&samples[SIDE_BASELINE], phase),
                             usage_of(&samples[SIDE_CANDIDATE], phase) } };
        if (!isnan(pair.sides[SIDE_CANDIDATE].cpu_ms))
            g_array_append_val(in_duet ? record->duets : record->solos, pair);
    }
    review(methods);
}

bool methods_might_allow(const Methods *methods, Method method, const char *metric)
{
    bool is_wall_time = g_str_equal(metric, METRIC_TIME) || g_str_equal(metric, METRIC_RUNTIME);
    return methods->possible[method] && (method != METHOD_NET || is_wall_time);
}

bool methods_allow(const Methods *methods, Method method, const char *metric)
{
    Phase phase = g_str_equal(metric, METRIC_RUNTIME) ? PHASE_RUN : PHASE_COMMAND;
    return methods_might_allow(methods, method, metric) && methods->sound[method][phase];
}

void methods_convert(const Methods *methods, Method method, Sample *sample)
{
    if (method == METHOD_NET) {
        sample->wall_ms -= usage_of(sample, PHASE_COMMAND).queued_ms;
        sample->runtime_ms -= usage_of(sample, PHASE_RUN).queued_ms;
    } else if (method == METHOD_DUET) {
        sample->wall_ms = sample->cpu_ms + usage_common_wait_ms(&methods->records[PHASE_COMMAND]);
        sample->runtime_ms =
            sample->runtime_cpu_ms + usage_common_wait_ms(&methods->records[PHASE_RUN]);
    }
}
