#include "util/platform.h"

#ifdef __linux__

#include <fcntl.h>
#include <sched.h>
#include <string.h>

/* Returns the text of a file under /proc or /sys, or NULL. */
G_GNUC_PRINTF(1, 2) static char *read_kernel_file(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *path = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? text : NULL;
}

/* Returns the first value of `field` in a text of "field: value" lines, or NULL. */
static char *find_field(const char *text, const char *field)
{
    g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", 0);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) parts = g_strsplit(*line, ":", 2);
        if (parts[0] && parts[1] && g_str_equal(g_strstrip(parts[0]), field))
            return g_strdup(g_strstrip(parts[1]));
    }
    return NULL;
}

const char *platform_cpu_model(void)
{
    g_autofree char *info = read_kernel_file("/proc/cpuinfo");
    g_autofree char *name = find_field(info, "model name");
    g_autofree char *family = find_field(info, "cpu family");
    g_autofree char *model = find_field(info, "model");
    g_autofree char *maker = find_field(info, "CPU implementer");
    g_autofree char *part = find_field(info, "CPU part");

    /* ARM gives only numbers, and some hypervisors one name, "AMD EPYC", to every generation. */
    g_autofree char *numbered = NULL;
    if (!name && maker && part)
        numbered = g_strdup_printf("ARM implementer %s part %s", maker, part);
    else if (name && family && model && !strpbrk(name, G_CSET_DIGITS))
        numbered = g_strdup_printf("%s (family %s model %s)", name, family, model);
    return g_intern_string(numbered ? numbered : name);
}

char *platform_program_path(void)
{
    return g_file_read_link("/proc/self/exe", NULL);
}

GArray *platform_cpus(void)
{
    GArray *cpus = g_array_new(false, false, sizeof(int));
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return cpus;
    for (int cpu = 0; cpu < CPU_SETSIZE; cpu++)
        if (CPU_ISSET(cpu, &allowed))
            g_array_append_val(cpus, cpu);
    return cpus;
}

void platform_pin_thread(int cpu)
{
    cpu_set_t only;
    CPU_ZERO(&only);
    CPU_SET(cpu, &only);
    sched_setaffinity(0, sizeof only, &only);
}

guint64 platform_available_memory_bytes(void)
{
    g_autofree char *info = read_kernel_file("/proc/meminfo");
    g_autofree char *kibibytes = find_field(info, "MemAvailable");
    guint64 available = kibibytes ? g_ascii_strtoull(kibibytes, NULL, 10) * 1024 : 0;

    /* A container sees the whole machine in /proc, but has a limit of its own, or "max". */
    g_autofree char *limit = read_kernel_file("/sys/fs/cgroup/memory.max");
    guint64 limit_bytes = limit ? g_ascii_strtoull(limit, NULL, 10) : 0;
    return limit_bytes > 0 ? MIN(available, limit_bytes) : available;
}

void platform_widen_pipe(int fd, int bytes)
{
    fcntl(fd, F_SETPIPE_SZ, bytes);
}

/* Adds the children of one thread to `pending`. */
static bool queue_children(int pid, int thread_id, GArray *pending)
{
    g_autofree char *children = read_kernel_file("/proc/%d/task/%d/children", pid, thread_id);
    char *at = children;
    for (int child; at && (child = (int)g_ascii_strtoll(at, &at, 10)) > 0;)
        g_array_append_val(pending, child);
    return children != NULL;
}

bool platform_visit_descendants(int pid, ThreadVisitor visit, void *data)
{
    g_autoptr(GArray) pending = g_array_new(false, false, sizeof(int));
    if (!queue_children(pid, pid, pending))
        return false;
    for (size_t i = 0; i < pending->len; i++) {
        int process = g_array_index(pending, int, i);
        g_autofree char *path = g_strdup_printf("/proc/%d/task", process);
        g_autoptr(GDir) threads = g_dir_open(path, 0, NULL);
        for (const char *name; threads && (name = g_dir_read_name(threads));) {
            /* "RUNNING_NS WAITING_NS TIMESLICES" */
            g_autofree char *times = read_kernel_file("%s/%s/schedstat", path, name);
            const char *waiting = times ? strchr(times, ' ') : NULL;
            int thread_id = (int)g_ascii_strtoll(name, NULL, 10);
            if (waiting)
                visit(thread_id, g_ascii_strtoll(waiting, NULL, 10), data);
            queue_children(process, thread_id, pending);
        }
    }
    return true;
}

#endif
