/* The expected figures are worked out from the inputs. A run is described a benchmark to a line:
 * "NAME: METRIC MEAN[±SD] UNIT[ xCOUNT][ raw][ higher][ informative]; ...". */
#include <math.h>
#include <string.h>

#include "../fuzz/fuzz.h"
#include "util/limits.h"

#define SAMPLES "tests/fuzz/samples"
#define CRASHES "tests/fuzz/crashes"

static void describe_metric(GString *text, const Metric *metric)
{
    g_string_append_printf(text, " %s %.8g", metric->name, metric->mean);
    if (metric->sd > 0)
        g_string_append_printf(text, "±%.3g", metric->sd);
    g_string_append_printf(text, "%s%s", *metric->unit ? " " : "", metric->unit);
    if (metric->count > 1)
        g_string_append_printf(text, " x%zu%s", metric->count, metric->samples ? " raw" : "");
    g_string_append(text, metric->direction == DIRECTION_HIGHER ? " higher" : "");
    g_string_append(text, metric->informative ? " informative;" : ";");
}

static void describe_run(GString *text, const Run *run)
{
    for (guint i = 0; i < run->benchmarks->len; i++) {
        const Benchmark *benchmark = run->benchmarks->pdata[i];
        g_string_append_printf(text, "%s%s:", benchmark->name,
                               benchmark->gated ? "" : ", not gated");
        for (size_t j = 0; j < benchmark->metric_count; j++)
            describe_metric(text, &benchmark->metrics[j]);
        g_string_append_c(text, '\n');
    }
    for (guint i = 0; i < run->failures->len; i++) {
        const Failure *failure = run->failures->pdata[i];
        g_string_append_printf(text, "%s failed: %s\n", failure->name, failure->cause);
    }
}

/* Single quotes in `input` stand for double ones, if it starts as JSON does. */
static Run *parse(const char *input, const char *better, GError **error)
{
    g_autofree char *text = g_strdup(input);
    if (*text == '{' || *text == '[')
        g_strdelimit(text, "'", '"');
    return formats_parse_run(text, "in", better, error);
}

/* Returns the run's description, or the error's message. */
static char *read_as_text(const char *input, const char *better)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Run) run = parse(input, better, &error);
    GString *text = g_string_new(run ? "" : error->message);
    if (run)
        describe_run(text, run);
    return g_string_free(text, FALSE);
}

static char *load(const char *folder, const char *name, gsize *size)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    char *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, size, NULL));
    return text;
}

typedef struct {
    const char *file, *harness, *testbed, *cpu, *expected;
} Sample;

static const Sample samples[] = {
    { "go.txt", "go", "linux-aarch64", "Neoverse-N1",
      "BenchmarkAdd (example.com/shop/cart): time 0.0025±0.000141 ms x2 raw; "
      "throughput 38000000±2.83e+06 bytes/s x2 raw higher informative; B/op 96 bytes x2 raw; "
      "allocs/op 2 allocs/op x2 raw;\n"
      "BenchmarkLoad/größe-10: time 1.5 ms; hits/op 7 hits/op higher; "
      "widgets 5 widgets informative;\n"
      "BenchmarkDots: time 0.0004415 ms; p99-ns 0.0009 ms;\n"
      "BenchmarkAdd (example.com/shop/tax): time 2.5e-07 ms;\n" },
    { "libtest.txt", "libtest", "default", NULL,
      "cart::add: time 1.2345005±0.001 ms x50; throughput 44000000 bytes/s higher informative;\n"
      "cart::chatty: time 8e-05 ms x50;\n"
      "cart::ticks: cycles/iter 2800±100 cycles/iter x50;\n"
      "cart::add #2: time 1e-05 ms x50;\n" },
    { "criterion.txt", "criterion", "default", NULL,
      "add: time 0.001±0.0001 ms x100;\n"
      "load a whole catalogue/größe: time 2000±400 ms x16; "
      "throughput 1000±200 elem/s x16 higher informative;\n" },
    { "hyperfine.json", "hyperfine", "default", NULL,
      "sort (n=1): time 200±100 ms x3 raw; cpu 150 ms informative; memory 9000 bytes x3 raw;\n"
      "sort (n=2): time 500 ms; cpu 250 ms informative; memory 9000 bytes informative;\n"
      "größe: time 2000±500 ms x4;\n"
      "größe #2: time 3000 ms;\n" },
    { "hyperfine-2.json", "hyperfine", "darwin-aarch64", NULL,
      "sort: time 200±141 ms x2 raw; memory 4096 bytes x2 raw; cpu 60 ms x2 raw informative;\n"
      "uniq: time 1000±250 ms x9;\n" },
    { "google-benchmark.json", "google-benchmark", "default", NULL,
      "BM_Add/8: time 0.011±0.00141 ms x2 raw; cpu 0.009 ms x2 raw informative; "
      "items_per_second 100000 items/s x2 raw higher informative; depth 3 x2 raw informative;\n"
      "BM_Größe: time 2000±500 ms x5; cpu 1000±250 ms x5 informative;\n" },
    { "pytest.json", "pytest-benchmark", "windows-x86_64", "Ryzen 5",
      "test_cart.py::test_add[1]: time 2±1 ms x3 raw;\n"
      "test_cart.py::test_größe: time 500±250 ms x40;\n" },
    { "jmh.json", "jmh", "default", NULL,
      "shop.Cart.add/kind=größe,size=10: throughput 20000±1.41e+04 ops/s x2 raw higher; "
      "gc.alloc.rate.norm 24 bytes x2 raw; gc.count 6 counts x2 informative;\n"
      "shop.Cart.load (avgt): time 0.003±0.001 ms x3 raw;\n"
      "shop.Cart.load (sample): time 2.8±0.707 ms x2; p0.99 3 ms x2 raw informative;\n" },
    { "bmf.json", "bmf", "default", NULL,
      "cart::add: time 0.0025 ms; throughput 40 ops/s higher;\n"
      "größe: size 2048 bytes; build-time 1500 ms;\n" },
    { "custom.json", "custom", "default", NULL,
      "größe: time 1500 ms;\nserve: req/s 10 req/s higher;\n" },
};

static void test_sample_reads_to_its_values(const void *data)
{
    const Sample *sample = data;
    g_autofree char *input = load(SAMPLES, sample->file, NULL);
    g_autofree char *actual = read_as_text(input, NULL);
    g_assert_cmpstr(actual, ==, sample->expected);

    g_autoptr(GError) error = NULL;
    g_autoptr(Run) run = parse(input, NULL, &error);
    g_assert_cmpstr(run_testbed(run), ==, sample->testbed);
    g_assert_cmpstr(run->cpu, ==, sample->cpu);
    for (guint i = 0; i < run->benchmarks->len; i++)
        g_assert_cmpstr(((Benchmark *)run->benchmarks->pdata[i])->harness, ==, sample->harness);
}

static void test_line_ends_and_colours_change_nothing(void)
{
    static const char *const changes[][2] = {
        { "\n", "\r\n" },         { "\n", "\r" },
        { "\n", "  \n\n" },       { "\n", "\033[0m\n\033]0;title\a\033[1;32m" },
        { " ", "\033(B\033[m " },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(samples); i++) {
        g_autofree char *clean = load(SAMPLES, samples[i].file, NULL);
        for (size_t j = 0; j < G_N_ELEMENTS(changes); j++) {
            g_autoptr(GString) input = g_string_new(clean);
            g_string_replace(input, changes[j][0], changes[j][1], 0);
            g_autofree char *actual = read_as_text(input->str, NULL);
            g_assert_cmpstr(actual, ==, samples[i].expected);
        }
    }
}

/* Those of Go's benchmark `name` that takes a millisecond. */
#define GO(name) name " 1 1000000 ns/op\n"
#define ONE_MS ": time 1 ms;\n"
#define RUST(name, ns) "test " name " ... bench: " ns " ns/iter (+/- 0)\n"
#define RUNNING "Running benches/a.rs (target/release/deps/a-1)\n"
#define PROGRAM(name, ms)                                                                          \
    "{'context': {'executable': '" name "'}, "                                                     \
    "'benchmarks': [{'name': 'a', 'real_time': " ms ", 'time_unit': 'ms'}]}\n"

/* An `expected` that ends in '*' is the start of an error message. */
typedef struct {
    const char *name, *input, *expected, *better;
} Case;

#define CASE(title, text, result)                                                                  \
    {                                                                                              \
        .name = title, .input = text, .expected = result                                           \
    }

static const Case cases[] = {
    CASE("go/several-cpu-counts-stay-apart", GO("BenchmarkA") GO("BenchmarkA-2"),
         "BenchmarkA" ONE_MS "BenchmarkA-2" ONE_MS),
    CASE("go/one-cpu-keeps-a-numbered-name", GO("BenchmarkA") GO("BenchmarkB/n-10"),
         "BenchmarkA" ONE_MS "BenchmarkB/n-10" ONE_MS),
    CASE("go/verbose", "BenchmarkA\nBenchmarkA/x\n" GO("BenchmarkA/x-8") "PASS\n",
         "BenchmarkA/x" ONE_MS),
    CASE("go/notes-stay-apart", "note: old\n" GO("BenchmarkA") "note: new\n" GO("BenchmarkA"),
         "BenchmarkA (old)" ONE_MS "BenchmarkA (new)" ONE_MS),
    CASE("go/throughput-alone-is-judged", "BenchmarkA 1 2 MB/s\n",
         "BenchmarkA: throughput 2000000 bytes/s higher;\n"),
    CASE("go/failed-benchmark",
         GO("BenchmarkA-2") "BenchmarkB-2  \t--- FAIL: BenchmarkB-2\nFAIL\nFAIL\tp\t1s\nFAIL\n",
         "BenchmarkA" ONE_MS "BenchmarkB failed: go test reported FAIL\n"),
    CASE("go/panic", "BenchmarkA-2 \tpanic: boom\n\ngoroutine 1:\nexit status 2\nFAIL\tp\t1s\n",
         "BenchmarkA failed: panic: boom\n"),
    CASE("go/logged-panic", "panic: recovered\n" GO("BenchmarkA") "PASS\n", "BenchmarkA" ONE_MS),
    CASE("go/build-failure", "FAIL\tp [build failed]\n" GO("BenchmarkA") "PASS\nFAIL\n",
         "BenchmarkA" ONE_MS "p failed: [build failed]\n"),
    CASE("go/failed-package", GO("BenchmarkA") "signal: killed\nFAIL\tp\t9s\n",
         "BenchmarkA" ONE_MS "p failed: go test reported FAIL\n"),
    CASE("go/cut-short", GO("BenchmarkA") "BenchmarkB   \t",
         "BenchmarkA" ONE_MS "BenchmarkB failed: the output ends before its result\n"),
    CASE("go/no-benchmarks", "PASS\nok  \tp\t0.1s\n", "in: it holds no benchmark results*"),
    CASE("go/decimal-comma", "\nBenchmarkA 10 43,6 ns/op\n", "in:2: cannot read 'BenchmarkA 10*"),
    CASE("go/two-machines", "goos: linux\n" GO("BenchmarkA") "goos: darwin\n",
         "in:3: results from both linux and darwin*"),
    CASE("go/unknown-unit-alone", "BenchmarkA 1 5 widgets\n", "in: the file does not say*"),
    { "go/better-settles-only-the-unknown", "BenchmarkA 1 1000000 ns/op 5 widgets\n",
      "BenchmarkA: time 1 ms; widgets 5 widgets higher;\n", "higher" },

    CASE("rust/failed", "test a ... FAILED\nerror: bench failed\n",
         "a failed: libtest reported it as FAILED\n"),
    CASE("rust/crashed", "running 1 test\ntest a ... ",
         "a failed: the output ends before its result\n"),
    CASE("rust/build-failure", "error: could not compile `a`\n",
         "cargo bench failed: error: could not compile `a`\n"),
    CASE("rust/panic", "a  time:   [1 ms 1 ms 1 ms]\nthread 'main' (7) panicked at a.rs:1:1:\n",
         "a: time 1 ms x100;\ncargo bench failed: thread 'main' (7) panicked at a.rs:1:1:\n"),
    CASE("rust/criterion-cut-short", "Benchmarking a: Warming up for 3.0000 s\n",
         "a failed: the output ends before its result\n"),
    CASE("rust/run-twice", RUNNING RUST("a", "1,000,000") RUNNING RUST("a", "3,000,000"),
         "a: time 2±1.01 ms x100;\n"),
    CASE("rust/decimal-comma", RUST("a", "1,24"), "in:1: cannot read '1,24 ns/iter*"),
    CASE("rust/criterion-decimal-comma", "a  time:   [1,1 ms 1,2 ms 1,3 ms]", "in:1: cannot read*"),
    CASE("rust/only-tests", "running 1 test\ntest a ... ok\n", "in: it holds no benchmark*"),

    CASE("hyperfine/ignored-failures",
         "{'results': [{'command': 'a', 'times': [1, 1], 'exit_codes': [0, 3]},"
         " {'command': 'b', 'measurements': [{'exit_code': null}]}]}",
         "a failed: exited with status 3\nb failed: was killed by a signal\n"),
    CASE("hyperfine/no-results", "{'results': []}", "in: it holds no benchmark results*"),
    CASE("hyperfine/negative", "{'results': [{'command': 'a', 'times': [-1]}]}",
         "in: results[0]: 'a' has a negative time*"),
    CASE("hyperfine/damaged-sample", "{'results': [{'command': 'a', 'times': [1, 'x']}]}",
         "in: results[0]: 'a' needs*"),

    CASE("google/error-row",
         "{'context': {}, 'benchmarks': [{'name': 'a', 'error_occurred': true,"
         " 'error_message': 'no\\nfile', 'real_time': 0}]}",
         "a failed: no file\n"),
    CASE("google/time-is-nan", "{'benchmarks': [{'name': 'a', 'real_time': NaN}]}",
         "a failed: its time is not a number\n"),
    CASE("google/old-aggregates",
         "{'benchmarks': [{'name': 'a', 'real_time': 1e6}, {'name': 'a_mean', 'real_time': 1e6},"
         " {'name': 'a_stddev', 'real_time': 0}, {'name': 'b_mean', 'real_time': 1e6}]}",
         "a" ONE_MS "b_mean" ONE_MS),
    CASE("google/registered-twice",
         "{'benchmarks': [{'name': 'a', 'family_index': 0, 'real_time': 1e6},"
         " {'name': 'a', 'family_index': 1, 'real_time': 1e6}]}",
         "a" ONE_MS "a #2" ONE_MS),
    CASE("google/run-twice", PROGRAM("x", "1") PROGRAM("x", "3"), "a: time 2±1.41 ms x2 raw;\n"),
    CASE("google/two-programs", PROGRAM("bin/x", "1") PROGRAM("bin/y", "1"),
         "a (x)" ONE_MS "a (y)" ONE_MS),
    CASE("google/unknown-unit", "{'benchmarks': [{'name': 'a', 'real_time': 1, 'time_unit': 'x'}]}",
         "in: benchmarks[0]: unknown time_unit 'x'*"),
    CASE("google/cut-short", "{'context': {},\n'benchmarks': [", "in:2: invalid JSON*"),

    CASE("pytest/no-results", "{'machine_info': {}, 'benchmarks': []}", "in: it holds no*"),
    CASE("jmh/score-is-nan",
         "[{'benchmark': 'a', 'mode': 'ss', 'primaryMetric': {'score': 'NaN', 'scoreUnit': "
         "'s/op'}}]",
         "a failed: its result is not a number\n"),
    CASE("jmh/no-results", "[\n]", "in: it holds no benchmark results*"),
    CASE("bmf/unknown-measure", "{'a': {'latency': {'value': 1}, 'score': {'value': 2}}}",
         "in: the file does not say whether more or less 'score' is better for 'a'*"),
    CASE("bmf/version-1",
         "{'a': [{'parameters': {'n': 8, 'hot': true}, 'measures': {'latency': {'min': 1, "
         "'median': 1e6}}}]}",
         "a/hot=true,n=8" ONE_MS),
    CASE("bmf/ignored", "{'a-bencher-ignore': {'latency': {'value': 1e6}}}", "a, not gated" ONE_MS),
    CASE("bmf/repeated-name", "{'a': {'latency': {'value': 1}}, 'a': {}}",
         "in:1: invalid JSON: duplicate object key*"),
    CASE("custom/a-size-may-be-free-memory", "[{'name': 'a', 'unit': 'MB', 'value': 1}]",
         "in: [0]: the file does not say*"),
    CASE("custom/a-rate-may-be-of-errors", "[{'name': 'a', 'unit': 'errors/s', 'value': 1}]",
         "in: [0]: the file does not say*"),
    CASE("custom/decimal-comma", "[{'name': 'a', 'unit': 'ms', 'value': '1,5'}]",
         "in: [0]: 'value' must be a number such as 1234.5, not '1,5'*"),
    { "custom/better-holds-for-the-file",
      "[{'name': 'a', 'unit': 'KiB', 'value': 1}, {'name': 'a', 'unit': 's', 'value': 1}]",
      "a: size 1024 bytes higher; time 1000 ms higher;\n", "higher" },

    CASE("own/run", "{'version': 1, 'benchmarks': [{'name': 'a', 'total_ms': {'mean': 1}}]}",
         "a" ONE_MS),
    CASE("own/no-results", "{'version': 1, 'benchmarks': []}", "in: it holds no*"),
    CASE("other/text-before-json", "> npm run bench\n[\n]", "in:2: other text comes before*"),
    CASE("other/empty", " \n", "in: it is empty*"),
    CASE("other/history", "{'version': 1, 'runs': []}", "in: this is a history*"),
    CASE("other/data-js", "window.BENCHMARK_DATA = {}", "in: this is a history*"),
    CASE("other/json", "{'name': 'a package'}", "in: this JSON is not in a known format*"),
};

static void test_case(const void *data)
{
    const Case *test = data;
    g_autofree char *actual = read_as_text(test->input, test->better);
    size_t length = strlen(test->expected);
    if (test->expected[length - 1] != '*' || strncmp(actual, test->expected, length - 1) != 0)
        g_assert_cmpstr(actual, ==, test->expected);
}

static void test_thinning_keeps_the_mean_and_the_median(void)
{
    /* 1, 2, ... 7000 ms in a scrambled order, and one stall. */
    enum { COUNT = 7000, STRIDE = 37, STALL_MS = 7001000 };
    g_autoptr(GString) input = g_string_new(NULL);
    for (int i = 0; i <= COUNT; i++)
        g_string_append_printf(input, "BenchmarkA 1 %d000000 ns/op\n",
                               i < COUNT ? i * STRIDE % COUNT + 1 : STALL_MS);
    g_autoptr(GError) error = NULL;
    g_autoptr(Run) run = parse(input->str, NULL, &error);
    const Metric *time = ((Benchmark *)run->benchmarks->pdata[0])->metrics;
    g_assert_cmpuint(time->count, ==, 1000);
    g_assert_cmpfloat_with_epsilon(time->mean, 4500, 1e-6);
    g_assert_cmpfloat_with_epsilon((time->samples[499] + time->samples[500]) / 2, 3501, 0.1);
}

static void test_limits_are_refused(void)
{
    static const struct {
        const char *start, *before_index, *after_index;
        int count;
        const char *end, *message;
    } inputs[] = {
        { "", "BenchmarkA", " 1 1 ns/op\n", LIMIT_BENCHMARKS + 1, "", "more benchmarks than" },
        { "", "test a", " ... FAILED\n", LIMIT_BENCHMARKS + 1, "", "more failures than" },
        { "BenchmarkA 1", " 1 u", "", LIMIT_METRICS + 1, "", "more metrics than" },
        { "test ", "", "", LIMIT_NAME_BYTES, " ... FAILED", "a name is longer than" },
        { "", "[", ",", 3000, "", "maximum parsing depth" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(inputs); i++) {
        g_autoptr(GString) input = g_string_new(inputs[i].start);
        for (int j = 0; j < inputs[i].count; j++)
            g_string_append_printf(input, "%s%d%s", inputs[i].before_index, j,
                                   inputs[i].after_index);
        g_autofree char *actual = read_as_text(g_string_append(input, inputs[i].end)->str, NULL);
        g_assert_nonnull(strstr(actual, inputs[i].message));
    }
}

static void test_data_js_gives_a_run_per_commit(void)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(History) history = formats_read_history(SAMPLES "/data.js", NULL, &error);
    g_assert_no_error(error);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < history->runs->len; i++) {
        const Run *run = history->runs->pdata[i];
        g_assert_true(run->imported);
        g_string_append_printf(text, "# %s %s %s\n", run->timestamp, run->commit, run_testbed(run));
        describe_run(text, run);
    }
    g_assert_cmpstr(((Run *)history->runs->pdata[0])->subject, ==, "Add the cart");
    g_assert_cmpstr(text->str, ==,
                    "# 2023-11-14T22:13:20Z aaaaaaa1 default\n"
                    "cart::add: time 0.001±0.0001 ms x50;\n"
                    "BenchmarkAdd: time 0.0024 ms; B/op 96 bytes;\n"
                    "# 2023-11-14T22:16:40Z ccccccc3 Linux\n"
                    "test_add: time 2±1 ms x3;\n"
                    "# 2023-11-14T22:16:41Z ccccccc3 macOS\n"
                    "test_add: time 4 ms; cpu 3 ms informative;\n"
                    "# 2023-11-14T22:17:30Z ddddddd4 default\n"
                    "shop.Cart.add/size=10: time 0.003 ms;\n"
                    "# 2023-11-14T22:18:20Z aaaaaaa1 default\n"
                    "BenchmarkAdd: time 0.0025 ms;\n");
}

static void test_inputs_that_broke_a_fuzzer(void)
{
    g_autoptr(GDir) folder = g_dir_open(CRASHES, 0, NULL);
    g_assert_nonnull(folder);
    for (const char *name; (name = g_dir_read_name(folder));) {
        gsize size = 0;
        g_autofree char *input = load(CRASHES, name, &size);
        fuzz_results((const uint8_t *)input, size);
        fuzz_history((const uint8_t *)input, size);
        fuzz_passes((const uint8_t *)input, size);
        fuzz_command((const uint8_t *)input, size);
        fuzz_message((const uint8_t *)input, size);
        fuzz_verdict((const uint8_t *)input, size);
    }
}

static void add_row_test(const char *name, const void *row, GTestDataFunc test)
{
    g_autofree char *path = g_strconcat("/formats/", name, NULL);
    g_test_add_data_func(path, row, test);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    for (size_t i = 0; i < G_N_ELEMENTS(samples); i++)
        add_row_test(samples[i].file, &samples[i], test_sample_reads_to_its_values);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        add_row_test(cases[i].name, &cases[i], test_case);
    g_test_add_func("/formats/line-ends-and-colours", test_line_ends_and_colours_change_nothing);
    g_test_add_func("/formats/thinning", test_thinning_keeps_the_mean_and_the_median);
    g_test_add_func("/formats/limits", test_limits_are_refused);
    g_test_add_func("/formats/data-js", test_data_js_gives_a_run_per_commit);
    g_test_add_func("/formats/fuzzer-finds", test_inputs_that_broke_a_fuzzer);
    return g_test_run();
}
