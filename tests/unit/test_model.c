#include <math.h>
#include <string.h>

#include "model/run_json.h"
#include "model/verdict.h"
#include "util/units.h"

/* Reads JSON written with single quotes. */
static Run *parse_run(const char *text, GError **error)
{
    g_autofree char *json = g_strdelimit(g_strdup(text), "'", '"');
    g_autoptr(json_t) document = json_parse(json, strlen(json), "test", NULL);
    g_assert_nonnull(document);
    return run_from_json(document, error);
}

static void test_samples_keep_their_summary_up_to_date(void)
{
    g_autoptr(Benchmark) benchmark = benchmark_new("b");
    Metric *time = benchmark_metric(benchmark, METRIC_TIME, UNIT_MS, DIRECTION_LOWER);
    const double samples[] = { 2, 4, 4, 4, 5, 5, 7, 9 };
    for (size_t i = 0; i < G_N_ELEMENTS(samples); i++)
        metric_add_sample(time, samples[i]);
    g_assert_cmpuint(time->count, ==, 8);
    g_assert_cmpfloat_with_epsilon(time->mean, 5, 1e-12);
    g_assert_cmpfloat_with_epsilon(time->sd, sqrt(32.0 / 7), 1e-12);
}

static void test_gruels_layout_prefers_hot_times_and_nests_passes(void)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Run) run = parse_run(
        "{'version':2,'benchmarks':[{'name':'b','iterations':5,'mean_ms':120,'std_ms':40,"
        "'hot_ms':100,'hot_std_ms':1,'hot_iterations':4,'peak_memory_bytes':4096,'passes':{"
        "'parse_file':{'mean_ms':8},'parse':{'mean_ms':10},'linker':{'mean_ms':5},"
        "'codegen':{'mean_ms':30},'compile':{'mean_ms':47}}}]}",
        &error);
    g_assert_no_error(error);
    const Benchmark *benchmark = run->benchmarks->pdata[0];
    const Metric *time = benchmark_find_metric(benchmark, METRIC_TIME);
    g_assert_true(time->mean == 100 && time->sd == 1 && time->count == 4);
    g_assert_cmpfloat(benchmark_find_metric(benchmark, METRIC_MEMORY)->mean, ==, 4096);

    const double self_ms[] = { 8, 2, 5, 25, 7 };
    for (size_t i = 0; i < G_N_ELEMENTS(self_ms); i++)
        g_assert_cmpfloat(benchmark_pass_self_ms(benchmark, &benchmark->passes[i]), ==, self_ms[i]);
}

static void test_a_run_survives_being_written_and_read(void)
{
    const char *text =
        "{'version':1,'timestamp':'2027-01-02T03:04:05Z','commit':'abc','subject':'Fix é',"
        "'host':{'os':'linux','arch':'x86_64','cpu':'X'},'testbed':'t','dirty':true,"
        "'imported':true,'partial':true,'shard':{'index':1,'count':2},'benchmarks':[{'name':'b',"
        "'iterations':3,'total_ms':{'mean':2.5,'std':1},'passes':{'p':{'mean_ms':1.5,'std_ms':0.1,"
        "'parent':'q'}},'harness':'h','fingerprint':'f','cpu':'Y','threshold':0.1,'line':3,"
        "'shard':1,'gate':false,'metrics':{'time':{'unit':'ms','samples':[1.5,2.5,3.5],"
        "'status':'regressed','evidence':'paired','paired_change':0.05},'rate':{'unit':'1/"
        "s','better':'higher',"
        "'informative':true,'mean':7,'std':0.5,'count':9}}}],"
        "'failures':[{'name':'c','cause':'died','command':'x','output':'y','line':4}],"
        "'acceptances':[{'benchmark':'b','testbed':'t','commit':'abc','reason':'r','author':'a',"
        "'timestamp':'2027-01-02T03:04:05Z'}]}\n";
    g_autoptr(GError) error = NULL;
    g_autoptr(Run) run = parse_run(text, &error);
    g_assert_no_error(error);
    g_autoptr(json_t) document = run_to_json(run);
    g_autofree char *written = json_to_text(document, false);
    g_assert_cmpstr(g_strdelimit(written, "\"", '\''), ==, text);
}

static void test_a_bad_run_names_the_place_and_the_cause(void)
{
    const char *const cases[][2] = {
        { "{'version':3,'benchmarks':[]}", "format version 3 is newer*" },
        { "{'benchmarks':[{'total_ms':{'mean':1}}]}", "benchmarks[0]: 'name' must be*" },
        { "{'benchmarks':[{'name':'b'}]}", "benchmarks[0]: 'b': it has no measurement*" },
        { "{'benchmarks':[{'name':'b','total_ms':{'mean':'1'}}]}", "*'mean' must be a number" },
        { "{'benchmarks':[{'name':'b','total_ms':{'mean':-1}}]}", "*'mean' is negative" },
        { "{'benchmarks':[{'name':'b','metrics':{'m':{'samples':[1,null]}}}]}",
          "*metrics.m: sample 2 must be a number" },
        { "{'benchmarks':[{'name':'b','mean_ms':1},{'name':'b','mean_ms':2}]}",
          "two benchmarks are named 'b'" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(parse_run(cases[i][0], &error));
        if (!g_pattern_match_simple(cases[i][1], error->message))
            g_assert_cmpstr(error->message, ==, cases[i][1]);
    }
}

static void test_an_acceptance_covers_every_level_of_its_benchmark(void)
{
    const Acceptance acceptance = { .benchmark = "parse" };
    g_assert_true(acceptance_covers(&acceptance, "parse"));
    g_assert_true(acceptance_covers(&acceptance, "parse@O3"));
    g_assert_false(acceptance_covers(&acceptance, "parser"));
    g_assert_true(acceptance_covers(&(Acceptance){ .benchmark = "*@O3" }, "lex@O3"));
}

static void test_only_gated_regressions_fail_and_nothing_is_no_pass(void)
{
    g_autoptr(Verdict) verdict = verdict_new();
    g_assert_cmpint(verdict_outcome(verdict), ==, OUTCOME_ERROR);

    g_autoptr(Benchmark) benchmark = benchmark_new("b");
    Result *cpu = result_new(benchmark, benchmark_metric(benchmark, METRIC_CPU, UNIT_MS, 0));
    cpu->status = STATUS_REGRESSED;
    g_ptr_array_add(verdict->results, cpu);
    g_assert_cmpint(verdict_outcome(verdict), ==, OUTCOME_PASS);

    Result *time = result_new(benchmark, benchmark_metric(benchmark, METRIC_TIME, UNIT_MS, 0));
    time->status = STATUS_REGRESSED;
    g_ptr_array_add(verdict->results, time);
    g_assert_cmpint(verdict_outcome(verdict), ==, OUTCOME_FAIL);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/model/samples", test_samples_keep_their_summary_up_to_date);
    g_test_add_func("/model/gruel", test_gruels_layout_prefers_hot_times_and_nests_passes);
    g_test_add_func("/model/round-trip", test_a_run_survives_being_written_and_read);
    g_test_add_func("/model/errors", test_a_bad_run_names_the_place_and_the_cause);
    g_test_add_func("/model/acceptance", test_an_acceptance_covers_every_level_of_its_benchmark);
    g_test_add_func("/model/outcome", test_only_gated_regressions_fail_and_nothing_is_no_pass);
    return g_test_run();
}
