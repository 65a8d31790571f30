#include "measure/pass_formats.h"

static void assert_pass(const Benchmark *benchmark, const char *name, const char *parent, double ms)
{
    const Pass *pass = benchmark_find_pass(benchmark, name);
    g_assert_nonnull(pass);
    g_assert_cmpstr(pass->parent, ==, parent);
    g_assert_cmpfloat(pass->mean_ms, ==, ms);
}

static void test_gcc_passes_nest_without_counting_twice(void)
{
    static const char report[] =
        "a.c:1:1: warning: something\n"
        "Time variable                   usr           sys          wall           GGC\n"
        " phase parsing          :   0.03 (  2%)   0.04 (  8%)   0.07 (  4%)  1723k (  4%)\n"
        " phase lang. deferred   :   0.01 (  1%)   0.00 (  0%)   0.02 (  1%)    16  (  0%)\n"
        " phase opt and generate :   1.31 ( 98%)   0.47 ( 90%)   1.81 ( 96%)    40M ( 93%)\n"
        " |name lookup           :   0.01 (  1%)   0.00 (  0%)   0.03 (  2%)    41k (  0%)\n"
        " callgraph ipa passes   :   0.15 ( 11%)   0.08 ( 15%)   0.23 ( 12%)  5124k ( 12%)\n"
        " parser (global)        :   0.01 (  1%)   0.03 (  6%)   0.04 (  2%)  1340k (  3%)\n"
        " integrated RA          :   0.07 (  5%)   0.00 (  0%)   0.05 (  3%)  7397k ( 17%)\n"
        " TOTAL                  :   1.34          0.52          1.89           43M\n"
        " note: 1.5 of something else\n";
    g_autoptr(Benchmark) benchmark = benchmark_new("a");
    g_assert_true(pass_formats_read_gcc(report, benchmark));
    g_assert_cmpuint(benchmark->pass_count, ==, 4);
    assert_pass(benchmark, "phase parsing", NULL, 90);
    assert_pass(benchmark, "parser (global)", "phase parsing", 40);
    assert_pass(benchmark, "integrated RA", "phase opt and generate", 50);
}

static void test_gcc_wall_time_is_found_in_every_layout(void)
{
    static const char *const reports[] = {
        "Time variable  wall  GGC\n phase parsing : 0.25 ( 4%) 1723k ( 4%)\n",
        "Time variable\r\n phase parsing : 0,03 ( 2%) 0,04 ( 8%) 0,25 ( 4%) 1723 kB ( 4%)\r\n",
        "Execution times\n phase parsing : 0.03 ( 2%) usr 0.25 ( 4%) wall 17 kB ( 4%) ggc",
    };
    g_autoptr(Benchmark) benchmark = benchmark_new("a");
    for (size_t i = 0; i < G_N_ELEMENTS(reports); i++) {
        g_assert_true(pass_formats_read_gcc(reports[i], benchmark));
        assert_pass(benchmark, "phase parsing", NULL, 250.0 * (double)(i + 1));
    }
    g_assert_false(pass_formats_read_gcc(" phase parsing : 0.25\n", benchmark));
}

static void test_clang_totals_nest_and_containers_are_left_out(void)
{
    g_autoptr(json_t) trace =
        json_pack("{s[{sssi}{sssi}{sssi}{sssi}{sssi}{sssi}]}", "traceEvents", "name", "Optimizer",
                  "dur", 1, "name", "Total ExecuteCompiler", "dur", 9000, "name", "Total GVNPass",
                  "dur", 1500, "name", "Total ModuleInlinerWrapperPass", "dur", 4000, "name",
                  "Total Optimizer", "dur", 5000, "name", "Total Backend", "dur", 8000);
    g_autoptr(Benchmark) benchmark = benchmark_new("a");
    g_assert_true(pass_formats_read_clang(trace, benchmark));
    g_assert_cmpuint(benchmark->pass_count, ==, 3);
    assert_pass(benchmark, "Backend", NULL, 8);
    assert_pass(benchmark, "Optimizer", "Backend", 5);
    assert_pass(benchmark, "GVNPass", "Optimizer", 1.5);
}

static void test_gruel_reports_are_found_among_other_output(void)
{
    static const char output[] = "{not json\n"
                                 "{\n\"passes\": [\n{\"name\": \"sema\", \"duration_ms\": 2},\n"
                                 "{\"name\": \"bad\", \"duration_ms\": -1}]}\n"
                                 "{\"passes\": [{\"name\": \"sema\", \"duration_ms\": 0.5}]} done";
    g_autoptr(Benchmark) benchmark = benchmark_new("a");
    g_assert_true(pass_formats_read_gruel_text(output, benchmark));
    g_assert_cmpuint(benchmark->pass_count, ==, 1);
    assert_pass(benchmark, "sema", NULL, 2.5);
    g_assert_false(pass_formats_read_gruel_text("{\"passes\": 3}\n{", benchmark));
}

static void test_unclosed_documents_are_read_once(void)
{
    enum { LINES = 1000000 };
    g_autoptr(GString) output = g_string_new(NULL);
    for (int i = 0; i < LINES; i++)
        g_string_append(output, "{\"a\":\n");
    g_string_append(output, "done {{\"passes\": [{\"name\": \"sema\", \"duration_ms\": 2}]}");
    g_autoptr(Benchmark) benchmark = benchmark_new("a");
    g_assert_true(pass_formats_read_gruel_text(output->str, benchmark));
    assert_pass(benchmark, "sema", NULL, 2);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/passes/gcc-nesting", test_gcc_passes_nest_without_counting_twice);
    g_test_add_func("/passes/gcc-layouts", test_gcc_wall_time_is_found_in_every_layout);
    g_test_add_func("/passes/clang", test_clang_totals_nest_and_containers_are_left_out);
    g_test_add_func("/passes/gruel", test_gruel_reports_are_found_among_other_output);
    g_test_add_func("/passes/unclosed", test_unclosed_documents_are_read_once);
    return g_test_run();
}
