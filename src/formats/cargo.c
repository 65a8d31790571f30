/* What Cargo itself prints, on stderr, around the output of libtest and Criterion. */
#include <string.h>

#include "formats/readers.h"

void cargo_note_target(Collector *collector, const char *line)
{
    if (lines_after(line, "Running ") && strstr(line, "deps"))
        collector_enter_section(collector, line);
}

static bool reports_failure(const char *line)
{
    const char *message = lines_after(line, "error:");
    if (message)
        return lines_after(message, "bench failed") || lines_after(message, "test failed") ||
               lines_after(message, "could not compile") || strstr(message, "target failed") ||
               strstr(message, "targets failed") || lines_after(message, "failed to ");
    return lines_after(line, "test result: FAILED") ||
           (lines_after(line, "thread 'main'") && strstr(line, " panicked at "));
}

static void read_lines(Collector *collector, Lines *lines)
{
    /* A failure that a harness has put a name to needs no second mention. */
    const char *line = NULL;
    while (!collector->error && !collector_failure_count(collector) && (line = lines_next(lines)))
        if (reports_failure(line))
            collector_fail(collector, "cargo bench", line);
}

const TextFormat format_cargo = { "cargo", read_lines, { "error:", "FAILED", " panicked at " } };
