#include "paired/entrant.h"

#include <math.h>

#include "paired/named_files.h"

/* Sides that share a lock or a port can wait for each other for ever. */
enum { DUET_TIMEOUT_FACTOR = 10, DUET_TIMEOUT_SLACK_SECONDS = 1, MS_PER_SECOND = 1000 };

void entrant_init(Entrant *entrant, const Contender *contender, const char *name,
                  const PairedOptions *options)
{
    *entrant = (Entrant){ .contender = *contender, .entry = *contender->entry };
    entrant->entry.name = name;
    entrant->entry.instructions |= options->instructions;
    if (options->threshold > 0)
        entrant->entry.threshold = options->threshold;
    if (!contender->root)
        entrant->failure = failure_new(entrant->entry.name, "it does not build with these inputs");
}

void entrant_clear(Entrant *entrant)
{
    tally_free(entrant->latest);
    tally_free(entrant->solos);
    workload_free(entrant->workload);
    failure_free(entrant->failure);
}

static bool take_sample(Entrant *entrant, Sampler *sampler, SampleFlags flags, Sample *sample)
{
    g_autofree char *before = named_files_visit(entrant->entry.command, entrant->contender.root);
    if (!sampler_take(sampler, entrant->workload, flags, sample, &entrant->failure))
        return false;
    g_autofree char *after = named_files_visit(entrant->entry.command, entrant->contender.root);
    entrant->wrote_files |= sample->wrote_files || !g_str_equal(before, after);
    entrant->reports_passes |= sample->passes && sample->passes->pass_count > 0;
    entrant->peak_bytes = fmax(entrant->peak_bytes, sample->memory_bytes);
    entrant->longest_ms = fmax(entrant->longest_ms, fmax(sample->wall_ms, sample->runtime_ms));
    return true;
}

static bool enter(Entrant *entrant, Sampler *sampler)
{
    if (entrant->failure || entrant->workload)
        return !entrant->failure;
    entrant->workload = sampler_prepare(sampler, &entrant->entry, entrant->contender.root,
                                        entrant->contender.input_folder, &entrant->failure);
    if (!entrant->workload)
        return false;
    entrant->serves |= entrant->workload->services != NULL;
    if (!entrant->solos) {
        entrant->latest = tally_new(entrant->workload);
        entrant->solos = tally_new(entrant->workload);
    }
    for (unsigned i = 0; i < entrant->entry.warmup; i++) {
        g_auto(Sample) sample = { 0 };
        if (!take_sample(entrant, sampler, SAMPLE_PLAIN, &sample))
            return false;
    }
    return true;
}

static void leave(Entrant *entrant)
{
    if (entrant->serves)
        g_clear_pointer(&entrant->workload, workload_free);
}

void entrant_take(Entrant *entrant, Sampler *sampler, SampleFlags flags, Sample *sample)
{
    if (enter(entrant, sampler) && take_sample(entrant, sampler, flags, sample))
        tally_add(entrant->solos, sample);
    leave(entrant);
}

GPtrArray *entrant_count_instructions(Entrant *entrant, Sampler *sampler)
{
    double count = 0;
    bool counted = enter(entrant, sampler) && sampler_count_instructions(sampler, entrant->workload,
                                                                         &count, &entrant->failure);
    leave(entrant);
    if (!counted)
        return NULL;
    tally_add_instructions(entrant->latest, count);
    return tally_finish(entrant->latest);
}

bool entrant_take_duet(Entrant entrants[SIDE_COUNT], Side first, int cpu, Sampler *sampler,
                       SampleFlags flags, Sample samples[SIDE_COUNT])
{
    double longest_ms = fmax(entrants[first].longest_ms, entrants[!first].longest_ms);
    for (Side side = 0; side < SIDE_COUNT; side++)
        entrants[side].entry.timeout_seconds =
            DUET_TIMEOUT_FACTOR * longest_ms / MS_PER_SECOND + DUET_TIMEOUT_SLACK_SECONDS;

    Workload *const workloads[] = { entrants[first].workload, entrants[!first].workload };
    Sample in_order[SIDE_COUNT] = { 0 };
    Failure *failure = NULL;
    bool taken = sampler_take_duet(sampler, workloads, cpu, flags, in_order, &failure);
    failure_free(failure);
    samples[first] = in_order[0];
    samples[!first] = in_order[1];

    for (Side side = 0; side < SIDE_COUNT; side++)
        entrants[side].entry.timeout_seconds = entrants[side].contender.entry->timeout_seconds;
    return taken;
}

GPtrArray *entrant_benchmarks(Entrant *entrant, const Sample *sample)
{
    tally_add(entrant->latest, sample);
    return tally_finish(entrant->latest);
}

GPtrArray *entrant_totals(Entrant *entrant)
{
    return entrant->solos ? tally_finish(entrant->solos) : g_ptr_array_new();
}
