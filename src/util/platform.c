#include "util/platform.h"

#include <sys/utsname.h>

const char *platform_os(void)
{
    struct utsname system = { 0 };
    uname(&system);
    g_autofree char *name = g_ascii_strdown(system.sysname, -1);
    return g_intern_string(name);
}

const char *platform_arch(void)
{
    struct utsname system = { 0 };
    uname(&system);
    return g_intern_string(g_str_equal(system.machine, "arm64") ? "aarch64" : system.machine);
}
