#include "checkout/toolchain.h"

#include <sys/stat.h>

#include "util/platform.h"
#include "util/spawn.h"

static const char *const variables[] = {
    "CC",      "CXX",       "CFLAGS",      "CXXFLAGS",         "CPPFLAGS",  "LDFLAGS",
    "GOFLAGS", "RUSTFLAGS", "GOTOOLCHAIN", "RUSTUP_TOOLCHAIN", "JAVA_HOME", "CMAKE_BUILD_TYPE",
};

static const struct {
    const char *name;
    const char *version_option; /* for a stand-in that stays as it is when the real one changes */
} tools[] = {
    { .name = "cc" },    { .name = "c++" },
    { .name = "gcc" },   { .name = "clang" },
    { .name = "ld" },    { .name = "go" },
    { .name = "zig" },   { .name = "javac" },
    { .name = "cmake" }, { .name = "rustc", .version_option = "--version" },
};

static void describe_tool(GString *text, const char *name, const char *version_option)
{
    g_autofree char *path = g_find_program_in_path(name);
    g_autofree char *real = path ? realpath(path, NULL) : NULL;
    struct stat status;
    if (!real || stat(real, &status) != 0)
        return;
    if (!version_option) {
        g_string_append_printf(text, "%s %lld %lld\n", real, (long long)status.st_size,
                               (long long)status.st_mtime);
        return;
    }
    const char *argv[] = { path, version_option, NULL };
    g_autoptr(SpawnResult) result =
        spawn_run(&(SpawnRequest){ .argv = argv, .directory = "/" }, NULL);
    if (result)
        g_string_append(text, result->output->str);
}

char *toolchain_describe(void)
{
    GString *text = g_string_new(platform_cpu_model());
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++)
        if (g_getenv(variables[i]))
            g_string_append_printf(text, "%s=%s\n", variables[i], g_getenv(variables[i]));
    for (size_t i = 0; i < G_N_ELEMENTS(tools); i++)
        describe_tool(text, tools[i].name, tools[i].version_option);
    return g_string_free(text, FALSE);
}
