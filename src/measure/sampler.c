#include "measure/sampler.h"

#include "measure/execution.h"
#include "measure/inputs.h"
#include "measure/instructions.h"
#include "measure/metronome.h"
#include "util/scratch.h"

struct Sampler {
    Scratch *scratch;
    unsigned workload_count;
    Launcher *launcher;
    Launcher *partner; /* for the second side of a duet; NULL until there is one */
};

Sampler *sampler_new(GError **error)
{
    g_autoptr(Sampler) sampler = g_new0(Sampler, 1);
    sampler->scratch = scratch_new(error);
    sampler->launcher = sampler->scratch ? launcher_new(error) : NULL;
    return sampler->launcher ? g_steal_pointer(&sampler) : NULL;
}

void sampler_free(Sampler *sampler)
{
    if (!sampler)
        return;
    launcher_free(sampler->launcher);
    launcher_free(sampler->partner);
    scratch_free(sampler->scratch);
    g_free(sampler);
}

/* Returns false. */
static bool fail(const Entry *entry, const GError *cause, Failure **failure)
{
    *failure = workload_failure(entry, cause->message, NULL, NULL);
    return false;
}

/* `setup` gets a launcher of its own, because a shared one ends all its children after each
 * sample, and a server has to stay. */
static bool run_setup(Workload *workload, const char *input_folder, Failure **failure)
{
    const Entry *entry = workload->entry;
    g_autoptr(GError) error = NULL;
    g_autoptr(Launcher) launcher = launcher_new(&error);
    if (!launcher)
        return fail(entry, error, failure);

    g_autofree char *input =
        entry->path ? g_canonicalize_filename(entry->path, input_folder) : NULL;
    CommandLine line = workload_command(workload, entry->setup, input);
    if (!command_run(&line, true, launcher, &error)) {
        g_prefix_error(&error, "setup: ");
        *failure = workload_failure(entry, error->message, &line, launcher);
        return false;
    }
    if (launcher_reply(launcher)->results[0].left_children) {
        launcher_linger(launcher);
        workload->services = g_steal_pointer(&launcher);
    }
    return true;
}

Workload *sampler_prepare(Sampler *sampler, const Entry *entry, const char *root,
                          const char *input_folder, Failure **failure)
{
    g_autofree char *inputs =
        g_canonicalize_filename(input_folder ? input_folder : entry->folder, NULL);
    g_autofree char *folder =
        g_strdup_printf("%s/%06u", sampler->scratch->path, sampler->workload_count++);
    g_autoptr(GError) error = NULL;
    g_autoptr(Workload) workload = workload_new(entry, root, folder, &error);
    if (workload && entry->setup && !run_setup(workload, inputs, failure))
        return NULL;
    if (workload)
        workload->inputs = inputs_find(entry, inputs, &error);
    if (error) {
        fail(entry, error, failure);
        return NULL;
    }
    return g_steal_pointer(&workload);
}

static Execution solo(Sampler *sampler, Workload *workload, SampleFlags flags, Sample *sample)
{
    return (Execution){ .players = { { workload, sampler->launcher, sample } },
                        .player_count = 1,
                        .cpu = LAUNCH_ANY_CPU,
                        .watch = flags & SAMPLE_WATCH,
                        .skip_run = flags & SAMPLE_SKIP_RUN };
}

bool sampler_take(Sampler *sampler, Workload *workload, SampleFlags flags, Sample *sample,
                  Failure **failure)
{
    Execution execution = solo(sampler, workload, flags, sample);
    return execution_play(&execution, failure);
}

bool sampler_take_duet(Sampler *sampler, Workload *const workloads[2], int cpu, SampleFlags flags,
                       Sample samples[2], Failure **failure)
{
    samples[0] = samples[1] = (Sample){ 0 };
    g_autoptr(GError) error = NULL;
    if (!sampler->partner)
        sampler->partner = launcher_new(&error);
    if (!sampler->partner)
        return fail(workloads[1]->entry, error, failure);

    Execution execution = solo(sampler, workloads[0], flags, &samples[0]);
    execution.players[execution.player_count++] =
        (Player){ workloads[1], sampler->partner, &samples[1] };
    execution.cpu = cpu;
    G_GNUC_UNUSED g_autoptr(Metronome) metronome = metronome_new(cpu);
    return execution_play(&execution, failure);
}

size_t sampler_take_burst(Sampler *sampler, Workload *workload, size_t most, Sample *samples,
                          Failure **failure)
{
    if (!execution_is_bare(workload->entry))
        return sampler_take(sampler, workload, SAMPLE_PLAIN, samples, failure) ? 1 : 0;
    return execution_repeat(&(Player){ workload, sampler->launcher, samples }, most, failure);
}

bool sampler_count_instructions(Sampler *sampler, Workload *workload, double *count,
                                Failure **failure)
{
    g_autofree char *folder = g_build_filename(workload->folder, "counts", NULL);
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) valgrind = instructions_wrapper(folder, &error);
    if (!valgrind || !workload_empty_folder(folder, &error))
        return fail(workload->entry, error, failure);

    g_auto(Sample) ignored = { 0 };
    Execution execution = solo(sampler, workload, SAMPLE_SKIP_RUN, &ignored);
    execution.valgrind = (const char *const *)valgrind;
    *count = 0;
    return execution_play(&execution, failure) &&
           (instructions_add_up(folder, count, &error) || fail(workload->entry, error, failure));
}
