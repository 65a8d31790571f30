#include "init/starter.h"

#include "init/survey.h"
#include "init/template.h"

enum { SEARCH_DEPTH = 6 };

extern const char init_manifest_toml[];

/* A harness warms up and repeats by itself. */
#define HARNESS(name, command, results)                                                            \
    "name = \"" name "\"\n"                                                                        \
    "command = \"" command "\"\n"                                                                  \
    "results = \"" results "\" # the harness reports its own numbers\n"                            \
    "iterations = 3\n"                                                                             \
    "warmup = 0"

/* Starting an unknown program could hang or do harm; building it is always safe to time. A build
 * grows with its code, though, and confirming a change to it would take some twenty more. */
#define CLEAN_BUILD(command)                                                                       \
    "name = \"clean_build\"\n"                                                                     \
    "command = \"" command "\"\n"                                                                  \
    "iterations = 2\n"                                                                             \
    "warmup = 0"

/* The first that fits is used, so a project's own benchmarks come before its build. */
static const Starter starters[] = {
    {
        .measures = "the Go benchmarks",
        .guards = true,
        .marker = "go.mod",
        .glob = "*_test.go",
        .pattern = "^func Benchmark",
        .build = "go test -run=NONE ./...",
        .benchmark = HARNESS("go", "go test -run=NONE -bench=. -benchtime=100ms ./...", "-"),
    },
    {
        .measures = "the Criterion benchmarks",
        .guards = true,
        .marker = "Cargo.toml",
        .glob = "*.rs",
        .pattern = "^\\s*(criterion::)?criterion_main!",
        .build = "cargo bench --no-run",
        .benchmark = HARNESS("cargo", "cargo bench", "-"),
    },
    {
        .measures = "the pytest benchmarks",
        .guards = true,
        .glob = "*test*.py",
        .pattern = "def test\\w*\\([^)]*\\bbenchmark\\b",
        .build = "true",
        .benchmark =
            HARNESS("pytest", "python3 -m pytest --benchmark-only --benchmark-json={tmp}/out.json",
                    "{tmp}/out.json") "\n"
                                      "env = { PYTHONPATH = \"src\" } # not an installed copy",
        .setup = "python3 -m pip install pytest-benchmark",
    },
    {
        .measures = "the npm script 'bench'",
        .guards = true,
        .marker = "package.json",
        .pattern = "\"scripts\"\\s*:\\s*\\{[^}]*\"bench\"\\s*:",
        .build = "npm install --no-save --no-audit --no-fund && npm run --if-present build",
        .benchmark = "name = \"bench\"\ncommand = \"npm run --silent bench\"",
    },
    {
        .measures = "a clean CMake build",
        .marker = "CMakeLists.txt",
        .build = "cmake -B build/release -DCMAKE_BUILD_TYPE=Release && cmake --build build/release",
        .benchmark = CLEAN_BUILD("cmake --build build/release --clean-first"),
    },
    {
        .measures = "a clean Meson build",
        .marker = "meson.build",
        .build = "meson setup --buildtype=release build/release && ninja -C build/release",
        .benchmark = CLEAN_BUILD("ninja -C build/release clean && ninja -C build/release"),
        .setup = "pipx install meson",
    },
    {
        .measures = "a clean Cargo build",
        .marker = "Cargo.toml",
        .build = "cargo build --release",
        .benchmark = CLEAN_BUILD("cargo build --release --target-dir {tmp}"),
    },
    {
        .measures = "a clean Go build",
        .marker = "go.mod",
        .build = "go build ./...",
        .benchmark = CLEAN_BUILD("go build -a ./..."),
    },
    {
        .measures = "a clean build with configure and make",
        .marker = "configure",
        .build = "./configure && make",
        .benchmark = CLEAN_BUILD("make clean && make"),
    },
    {
        .measures = "a clean build with make",
        .marker = "*akefile",
        .build = "make",
        .benchmark = CLEAN_BUILD("make --always-make"),
    },
};

static const Starter placeholder = {
    .measures = "only a placeholder, as no build system or benchmarks were found",
    .benchmark = "name = \"placeholder\" # replace this entry with your own\n"
                 "command = \"git --version\"",
};

static bool fits(const Starter *starter, const char *root)
{
    if (!starter->glob)
        return survey_finds(root, 0, starter->marker, starter->pattern);
    return (!starter->marker || survey_finds(root, 0, starter->marker, NULL)) &&
           survey_finds(root, SEARCH_DEPTH, starter->glob, starter->pattern);
}

const Starter *starter_find(const char *root)
{
    for (size_t i = 0; i < G_N_ELEMENTS(starters); i++)
        if (fits(&starters[i], root))
            return &starters[i];
    return &placeholder;
}

char *starter_manifest(const Starter *starter)
{
    g_autofree char *build = starter->build ? g_strdup_printf("build = \"%s\"", starter->build)
                                            : g_strdup("# build = \"make\"");
    const char *gate =
        starter->guards ? "" : "\ngate = false # tracked, but it never fails a commit";
    g_autofree char *benchmark = g_strconcat("[[benchmark]]\n", starter->benchmark, gate, NULL);
    const char *pairs[] = { "BUILD", build, "BENCHMARK", benchmark, NULL };
    return template_fill(init_manifest_toml, pairs);
}
