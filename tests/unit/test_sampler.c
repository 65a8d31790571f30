#include <math.h>
#include <string.h>

#include "measure/sampler.h"
#include "measure/tally.h"
#include "util/platform.h"
#include "util/scratch.h"

/* Two bare commands, ready to run in one empty folder. */
typedef struct {
    Scratch *root;
    Manifest *manifest;
    Sampler *sampler;
    Workload *workloads[2];
} Pair;

static void pair_clear(Pair *pair)
{
    workload_free(pair->workloads[0]);
    workload_free(pair->workloads[1]);
    sampler_free(pair->sampler);
    manifest_free(pair->manifest);
    scratch_free(pair->root);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pair, pair_clear)

static Pair pair_of(const char *first, const char *second)
{
    Pair pair = { .root = scratch_new(NULL),
                  .manifest = manifest_from_commands((const char *[]){ first, second, NULL }, NULL),
                  .sampler = sampler_new(NULL) };
    for (size_t i = 0; i < G_N_ELEMENTS(pair.workloads); i++) {
        Failure *failure = NULL;
        pair.workloads[i] = sampler_prepare(pair.sampler, pair.manifest->entries->pdata[i],
                                            pair.root->path, NULL, &failure);
        g_assert_null(failure);
    }
    return pair;
}

static unsigned number_in(const Pair *pair, const char *name)
{
    g_autofree char *path = g_build_filename(pair->root->path, name, NULL);
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return g_ascii_strtoull(text, NULL, 10);
}

static void test_a_duet_runs_both_at_once_on_one_cpu(void)
{
    g_autoptr(GArray) cpus = platform_cpus();
    if (cpus->len == 0) {
        g_test_skip("processes cannot be pinned here");
        return;
    }
    /* Each waits for the other, so taking turns would never end. */
    g_auto(Pair) pair = pair_of("nproc > a; until [ -e b ]; do sleep 0.01; done",
                                "nproc > b; until [ -e a ]; do sleep 0.01; done");
    g_assert_cmpuint(strlen(pair.workloads[0]->output), ==, strlen(pair.workloads[1]->output));
    Sample samples[2];
    Failure *failure = NULL;
    g_assert_true(sampler_take_duet(pair.sampler, pair.workloads, g_array_index(cpus, int, 0),
                                    SAMPLE_PLAIN, samples, &failure));
    g_assert_cmpuint(number_in(&pair, "a"), ==, 1);
    g_assert_cmpuint(number_in(&pair, "b"), ==, 1);

    g_assert_true(sampler_take(pair.sampler, pair.workloads[0], SAMPLE_PLAIN, samples, &failure));
    g_assert_cmpuint(number_in(&pair, "a"), ==, cpus->len);
}

static void test_a_watch_tells_sleeping_from_waiting_for_a_cpu(void)
{
    g_autoptr(GArray) cpus = platform_cpus();
    const char *spinning_child = "awk 'BEGIN { while (i < 5000000) i++ }'; true";
    g_auto(Pair) spinners = pair_of(spinning_child, spinning_child);
    g_auto(Pair) sleepers = pair_of("sleep 0.3; true", "true");
    Sample samples[2];
    Failure *failure = NULL;
    g_assert_true(
        sampler_take(sleepers.sampler, sleepers.workloads[0], SAMPLE_WATCH, samples, &failure));
    if (isnan(samples[0].run_queue_ms)) {
        g_test_skip("this system does not say how long threads wait");
        return;
    }
    g_assert_cmpfloat(sample_blocked_ms(&samples[0]), >, 100);

    /* On one CPU, each side's child waits for about as long as the other works. */
    g_assert_true(sampler_take_duet(spinners.sampler, spinners.workloads,
                                    g_array_index(cpus, int, 0), SAMPLE_WATCH, samples, &failure));
    g_assert_cmpfloat(samples[0].run_queue_ms + samples[1].run_queue_ms, >, samples[0].cpu_ms / 4);
}

static void test_a_pass_that_a_sample_lacks_counts_as_zero(void)
{
    g_auto(Pair) pair = pair_of("true", "true");
    g_autoptr(Tally) tally = tally_new(pair.workloads[0]);
    for (int i = 0; i < 4; i++) {
        g_auto(Sample) sample = { .wall_ms = i, .size_bytes = NAN, .passes = benchmark_new("") };
        if (i == 1)
            benchmark_pass(sample.passes, "sema")->mean_ms = 8;
        tally_add(tally, &sample);
    }
    g_autoptr(GPtrArray) benchmarks = tally_finish(tally);
    const Benchmark *benchmark = benchmarks->pdata[0];
    g_assert_cmpfloat(benchmark_find_metric(benchmark, METRIC_TIME)->mean, ==, 1.5);
    g_assert_null(benchmark_find_metric(benchmark, METRIC_SIZE));
    g_assert_cmpfloat(benchmark->passes[0].mean_ms, ==, 2);
    g_assert_cmpfloat(benchmark->passes[0].std_ms, ==, 4);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/sampler/duet", test_a_duet_runs_both_at_once_on_one_cpu);
    g_test_add_func("/sampler/watch", test_a_watch_tells_sleeping_from_waiting_for_a_cpu);
    g_test_add_func("/sampler/tally", test_a_pass_that_a_sample_lacks_counts_as_zero);
    return g_test_run();
}
