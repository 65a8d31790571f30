#include "report/progress.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "util/text.h"

#define ERASE_LINE "\r\033[K"

enum {
    BAR_CELLS = 20,
    USUAL_COLUMNS = 80,
    REDRAW_US = 50 * G_TIME_SPAN_MILLISECOND,
    PLAIN_LINE_US = 10 * G_TIME_SPAN_SECOND,
    SECONDS_PER_MINUTE = 60,
};

struct Progress {
    bool terminal, drawn;
    char *stage;
    gint64 stage_start_us, shown_us;
};

Progress *progress_new(void)
{
    Progress *progress = g_new0(Progress, 1);
    progress->terminal =
        isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0 && !g_getenv("CI");
    return progress;
}

void progress_clear(Progress *progress)
{
    if (progress->drawn)
        fputs(ERASE_LINE, stderr);
    progress->drawn = false;
}

void progress_free(Progress *progress)
{
    if (!progress)
        return;
    progress_clear(progress);
    g_free(progress->stage);
    g_free(progress);
}

static void append_fraction(GString *line, double fraction, gint64 elapsed_us)
{
    g_string_append_printf(line, " %2.0f%%", floor(100 * fraction));
    if (fraction <= 0)
        return;
    long left = lround(ceil((double)elapsed_us / G_USEC_PER_SEC * (1 - fraction) / fraction));
    if (left < SECONDS_PER_MINUTE)
        g_string_append_printf(line, ", %ld s left", left);
    else
        g_string_append_printf(line, ", %ld min %02ld s left", left / SECONDS_PER_MINUTE,
                               left % SECONDS_PER_MINUTE);
}

static void append_bar(GString *line, double fraction)
{
    g_string_append(line, " ");
    for (int cell = 0; cell < BAR_CELLS; cell++)
        g_string_append(line, cell + 1 <= fraction * BAR_CELLS ? "█" : "░");
}

/* A line that wrapped could not be erased again. */
static void fit_to_terminal(GString *line)
{
    struct winsize window = { 0 };
    ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
    size_t columns = window.ws_col > 0 ? window.ws_col : USUAL_COLUMNS;
    while (text_width(line->str) >= columns)
        g_string_truncate(line, g_utf8_prev_char(line->str + line->len) - line->str);
}

static void show(Progress *progress, const char *item, double fraction, gint64 elapsed_us)
{
    /* The prefix also keeps a CI runner from reading a name as a workflow command. */
    g_autoptr(GString) line = g_string_new(progress->terminal ? NULL : "benchgate: ");
    g_string_append(line, progress->stage);
    if (progress->terminal && !isnan(fraction))
        append_bar(line, fraction);
    if (progress->terminal ? !isnan(fraction) : fraction > 0)
        append_fraction(line, fraction, elapsed_us);
    /* A plain line stays for long after its item is done. */
    if (item && (progress->terminal || isnan(fraction)))
        g_string_append_printf(line, "%s%s", isnan(fraction) ? " " : "  ", item);

    g_autofree char *printable = text_one_line(line->str);
    g_string_assign(line, printable);
    if (progress->terminal)
        fit_to_terminal(line);
    fprintf(stderr, progress->terminal ? ERASE_LINE "%s" : "%s\n", line->str);
    progress->drawn = progress->terminal;
}

void progress_update(const char *stage, const char *item, double fraction, void *data)
{
    Progress *progress = data;
    gint64 now_us = g_get_monotonic_time();
    if (g_strcmp0(stage, progress->stage) != 0) {
        g_free(progress->stage);
        progress->stage = g_strdup(stage);
        progress->stage_start_us = now_us;
    } else if (!isnan(fraction) &&
               now_us - progress->shown_us < (progress->terminal ? REDRAW_US : PLAIN_LINE_US)) {
        return;
    }
    progress->shown_us = now_us;
    show(progress, item, CLAMP(fraction, 0, 1), now_us - progress->stage_start_us);
}
