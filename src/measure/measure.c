#include "measure/measure.h"

#include <math.h>

#include "measure/build.h"
#include "measure/inputs.h"
#include "measure/instructions.h"
#include "measure/sampler.h"
#include "measure/tally.h"
#include "util/interrupt.h"
#include "util/platform.h"

/* A quick command takes several samples in its turn, since passing each through this process
 * would cost a tenth of its time. A turn stays short, and a small part of all its samples. */
enum { TURN_MS = 50, LEAST_TURNS = 10 };

/* One entry on its way through the run. Once it has a `failure`, it is left alone. */
typedef struct {
    const Entry *entry;
    Workload *workload;
    const char *fingerprint;
    Tally *tally;
    Failure *failure;
    unsigned wanted, taken;
    double latest_ms; /* how long its last sample took */
    double weight;    /* of one sample, in the estimate of progress */
} Job;

typedef struct {
    const MeasureOptions *options;
    Sampler *sampler;
    Job *jobs;
    size_t job_count;
} Session;

static void session_clear(Session *session)
{
    for (size_t i = 0; i < session->job_count; i++) {
        workload_free(session->jobs[i].workload);
        tally_free(session->jobs[i].tally);
        failure_free(session->jobs[i].failure);
    }
    g_free(session->jobs);
    sampler_free(session->sampler);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Session, session_clear)

static void report(const MeasureOptions *options, const char *stage, const char *item,
                   double fraction)
{
    if (options->progress)
        options->progress(stage, item, fraction, options->progress_data);
}

static bool counts_instructions(const MeasureOptions *options, const Entry *entry)
{
    return (options->instructions || entry->instructions) && !entry->results;
}

/* Takes up to `most` samples, into `tally` unless that is NULL, and returns how many. */
static size_t take_samples(Session *session, Job *job, size_t most, Tally *tally)
{
    Sample samples[SAMPLER_MAX_BURST];
    size_t count = sampler_take_burst(session->sampler, job->workload, MIN(most, SAMPLER_MAX_BURST),
                                      samples, &job->failure);
    for (size_t i = 0; i < count; i++) {
        job->latest_ms = samples[i].wall_ms + fmax(samples[i].runtime_ms, 0);
        if (tally)
            tally_add(tally, &samples[i]);
        sample_clear(&samples[i]);
    }
    if (job->failure)
        g_clear_pointer(&job->workload, workload_free);
    return count;
}

static bool set_up(Session *session, const char *root, GError **error)
{
    for (size_t i = 0; i < session->job_count && interrupt_check(NULL); i++) {
        Job *job = &session->jobs[i];
        if (job->entry->setup)
            report(session->options, "Setting up", job->entry->name,
                   (double)i / (double)session->job_count);
        job->workload = sampler_prepare(session->sampler, job->entry, root, NULL, &job->failure);
        if (job->workload)
            job->tally = tally_new(job->workload);
    }
    return interrupt_check(error);
}

/* After every `setup`, which may make inputs, and before any command can write among them. */
static void take_fingerprints(Session *session, const GPtrArray *entries)
{
    const char *folder = session->jobs[0].entry->folder;
    g_autoptr(GHashTable) ignored = inputs_ignored(entries, folder);
    for (size_t i = 0; i < session->job_count && interrupt_check(NULL); i++) {
        Job *job = &session->jobs[i];
        g_autoptr(GError) error = NULL;
        job->fingerprint = inputs_digest(job->entry, folder, ignored, &error);
        if (error && !job->failure)
            job->failure = workload_failure(job->entry, error->message, NULL, NULL);
    }
}

static bool warm_up(Session *session, GError **error)
{
    for (size_t i = 0; i < session->job_count && interrupt_check(NULL); i++) {
        Job *job = &session->jobs[i];
        report(session->options, "Warming up", job->entry->name,
               (double)i / (double)session->job_count);
        for (size_t taken = 0; !job->failure && taken < job->entry->warmup;)
            taken += take_samples(session, job, job->entry->warmup - taken, NULL);
    }
    return interrupt_check(error);
}

static size_t turn_length(const Job *job)
{
    double fitting = job->latest_ms > 0 ? TURN_MS / job->latest_ms : 1;
    size_t length = MIN((size_t)fitting, job->wanted / LEAST_TURNS);
    return CLAMP(length, 1, job->wanted - job->taken);
}

/* Weighs each job by its warm-up, or by the longest of the others, and returns all the work. */
static double weigh_jobs(Session *session)
{
    double longest_ms = 1, total = 0;
    for (size_t i = 0; i < session->job_count; i++)
        longest_ms = MAX(longest_ms, session->jobs[i].latest_ms);
    for (size_t i = 0; i < session->job_count; i++) {
        Job *job = &session->jobs[i];
        job->weight = job->latest_ms > 0 ? job->latest_ms : longest_ms;
        total += job->failure ? 0 : job->weight * job->wanted;
    }
    return total;
}

/* Round-robin, so that one slow spell of the machine cannot spoil all of one benchmark. */
static bool take_turns(Session *session, GError **error)
{
    double total = weigh_jobs(session), done = 0;
    for (bool unfinished = true; unfinished;) {
        unfinished = false;
        for (size_t i = 0; i < session->job_count; i++) {
            Job *job = &session->jobs[i];
            if (job->failure || job->taken == job->wanted)
                continue;
            report(session->options, "Measuring", job->entry->name, done / total);
            size_t count = take_samples(session, job, turn_length(job), job->tally);
            if (!interrupt_check(error))
                return false;
            job->taken += count;
            done += job->weight * (double)(job->failure ? job->wanted - job->taken : count);
            unfinished = true;
        }
    }
    return true;
}

static bool count_instructions(Session *session, GError **error)
{
    for (size_t i = 0; i < session->job_count && interrupt_check(NULL); i++) {
        Job *job = &session->jobs[i];
        if (job->failure || !counts_instructions(session->options, job->entry))
            continue;
        report(session->options, "Counting instructions", job->entry->name,
               (double)i / (double)session->job_count);
        double count = 0;
        if (sampler_count_instructions(session->sampler, job->workload, &count, &job->failure))
            tally_add_instructions(job->tally, count);
    }
    return interrupt_check(error);
}

/* Only a harness can bring a name that is taken: the manifest's own are known to differ. */
static Failure *find_clash(const Job *job, const GPtrArray *benchmarks, GHashTable *by_name)
{
    for (size_t i = 0; i < benchmarks->len; i++) {
        Benchmark *benchmark = benchmarks->pdata[i];
        const Entry *earlier = g_hash_table_lookup(by_name, benchmark->name);
        if (earlier) {
            g_autofree char *cause =
                g_strdup_printf("'%s' also comes from '%s'; give one of the two a 'prefix'",
                                benchmark->name, earlier->name);
            return workload_failure(job->entry, cause, NULL, NULL);
        }
        g_hash_table_insert(by_name, (void *)benchmark->name, (void *)job->entry);
    }
    return NULL;
}

static GPtrArray *finish_job(const Job *job, unsigned shard)
{
    GPtrArray *benchmarks = tally_finish(job->tally);
    for (size_t i = 0; i < benchmarks->len; i++) {
        Benchmark *benchmark = benchmarks->pdata[i];
        benchmark->fingerprint = job->fingerprint;
        benchmark->shard = shard;
    }
    return benchmarks;
}

static Run *gather(Session *session)
{
    const Selection *selection = &session->options->selection;
    Run *run = run_new();
    run->os = platform_os();
    run->arch = platform_arch();
    run->cpu = platform_cpu_model();
    run->shard = selection->shard;
    run->shard_count = selection->shard_count;
    run->partial = selection->filters && selection->filters[0];

    g_autoptr(GHashTable) by_name = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < session->job_count; i++) {
        Job *job = &session->jobs[i];
        g_autoptr(GPtrArray) benchmarks = job->failure ? NULL : finish_job(job, selection->shard);
        if (benchmarks)
            job->failure = find_clash(job, benchmarks, by_name);
        if (job->failure)
            g_ptr_array_add(run->failures, g_steal_pointer(&job->failure));
        else
            g_ptr_array_extend_and_steal(run->benchmarks, g_steal_pointer(&benchmarks));
    }
    return run;
}

Run *measure_run(const Manifest *manifest, const char *root, const MeasureOptions *options,
                 GError **error)
{
    g_autoptr(GPtrArray) entries = selection_apply(&options->selection, manifest, error);
    if (!entries)
        return NULL;
    g_auto(Session) session = { .options = options,
                                .jobs = g_new0(Job, entries->len),
                                .job_count = entries->len };
    bool needs_valgrind = false;
    for (size_t i = 0; i < entries->len; i++) {
        const Entry *entry = entries->pdata[i];
        session.jobs[i].entry = entry;
        session.jobs[i].wanted = options->iterations ? options->iterations : entry->iterations;
        needs_valgrind |= counts_instructions(options, entry);
    }
    if (needs_valgrind && !instructions_check_tool(error))
        return NULL;

    if (options->build && manifest->build) {
        report(options, "Building", NULL, NAN);
        if (!build_run(manifest, root, error))
            return NULL;
    }
    session.sampler = sampler_new(error);
    if (!session.sampler || !set_up(&session, root, error))
        return NULL;
    take_fingerprints(&session, entries);
    if (!warm_up(&session, error) || !take_turns(&session, error) ||
        !count_instructions(&session, error))
        return NULL;
    return gather(&session);
}
