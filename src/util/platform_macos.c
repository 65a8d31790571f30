#include "util/platform.h"

#ifdef __APPLE__

#include <limits.h>
#include <mach-o/dyld.h>
#include <stdlib.h>
#include <sys/sysctl.h>

const char *platform_cpu_model(void)
{
    char name[256] = "";
    size_t size = sizeof name - 1;
    bool known = sysctlbyname("machdep.cpu.brand_string", name, &size, NULL, 0) == 0;
    return known ? g_intern_string(name) : NULL;
}

char *platform_program_path(void)
{
    char path[PATH_MAX], resolved[PATH_MAX];
    uint32_t size = sizeof path;
    bool known = _NSGetExecutablePath(path, &size) == 0 && realpath(path, resolved);
    return known ? g_strdup(resolved) : NULL;
}

GArray *platform_cpus(void)
{
    return g_array_new(false, false, sizeof(int));
}

void platform_pin_thread(G_GNUC_UNUSED int cpu)
{
}

guint64 platform_available_memory_bytes(void)
{
    return 0;
}

void platform_widen_pipe(G_GNUC_UNUSED int fd, G_GNUC_UNUSED int bytes)
{
}

bool platform_visit_descendants(G_GNUC_UNUSED int pid, G_GNUC_UNUSED ThreadVisitor visit,
                                G_GNUC_UNUSED void *data)
{
    return false;
}

#endif
