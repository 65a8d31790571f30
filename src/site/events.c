#include "site/events.h"

#include <string.h>

#include "util/text.h"
#include "util/units.h"

const EventStyle event_styles[EVENT_KINDS] = {
    [EVENT_FAILED] = { "failed", "✖", "Failed", true },
    [EVENT_UNMEASURED] = { "unmeasured", "■", "Could not measure", false },
    [EVENT_ACCEPTED] = { "accepted", "◆", "Accepted", true },
    [EVENT_CHANGE_POINT] = { "change", "┆", "Change point", false },
    [EVENT_RESTART] = { "restart", "‖", "New baseline", false },
    [EVENT_CPU] = { "cpu", "▲", "CPU changed", false },
    [EVENT_FILLED_IN] = { "filled", "○", "Gap filled", true },
};

static void event_clear(Event *event)
{
    g_free(event->text);
}

static GArray *events_new(void)
{
    GArray *events = g_array_new(FALSE, FALSE, sizeof(Event));
    g_array_set_clear_func(events, (GDestroyNotify)event_clear);
    return events;
}

/* Takes over `text`. */
static void add(GArray *events, size_t run, EventKind kind, const char *metric, char *text)
{
    Event event = { .run = run, .kind = kind, .metric = metric, .text = text };
    g_array_append_val(events, event);
}

static char *describe_acceptance(const Acceptance *acceptance)
{
    if (!acceptance)
        return NULL;
    if (!acceptance->author)
        return g_strdup(acceptance->reason);
    /* The name is enough for a tooltip; history.json has the address too. */
    g_autofree char *name = g_strndup(acceptance->author, strcspn(acceptance->author, "<"));
    return g_strdup_printf("%s (%s)", acceptance->reason, g_strchomp(name));
}

/* `known` is the model last seen, which a run that names none leaves as it is. */
static void follow_cpu(GArray *events, size_t run, const char **known, const char *cpu)
{
    if (cpu && *known && cpu != *known)
        add(events, run, EVENT_CPU, NULL, g_strdup(cpu));
    if (cpu)
        *known = cpu;
}

static void add_run_outcome(GArray *events, const Board *board, size_t index)
{
    const Run *run = board_run(board, index);
    if (run_failed(run))
        add(events, index, EVENT_FAILED, NULL, NULL);
    if (run->failures->len > 0) {
        const Failure *first = run->failures->pdata[0];
        add(events, index, EVENT_UNMEASURED, NULL,
            run->failures->len == 1
                ? g_strdup_printf("%s %s", first->name, first->cause)
                : g_strdup_printf("%s and %u more", first->name, run->failures->len - 1));
    }
    for (guint i = 0; i < board->acceptances[index]->len; i++) {
        const Acceptance *acceptance = board->acceptances[index]->pdata[i];
        g_autofree char *reason = describe_acceptance(acceptance);
        add(events, index, EVENT_ACCEPTED, NULL,
            g_strdup_printf("%s: %s", acceptance->benchmark ? acceptance->benchmark : "all",
                            reason));
    }
}

GArray *events_of_suite(const Board *board, const Total *total)
{
    GArray *events = events_new();
    const char *cpu = NULL;
    for (size_t run = 0; run < board->run_count; run++) {
        const TotalPoint *point = &total->points[run];
        add_run_outcome(events, board, run);
        follow_cpu(events, run, &cpu, board_run(board, run)->cpu);
        if (point->restarts)
            add(events, run, EVENT_RESTART, NULL, g_strdup("a workload or harness changed"));
        if (point->filled_in > 0)
            add(events, run, EVENT_FILLED_IN, NULL,
                g_strdup_printf("%zu benchmark%s taken from the nearest run", point->filled_in,
                                text_plural(point->filled_in)));
    }
    return events;
}

/* An acceptance is marked on the metrics that were slower, or on all where none is recorded as
 * such, as when it accepts a drift. */
static void add_statuses(GArray *events, const Board *board, size_t run, const Benchmark *benchmark)
{
    const Acceptance *acceptance = board_acceptance(board, run, benchmark->name);
    bool any_slower = false;
    for (size_t i = 0; i < benchmark->metric_count; i++) {
        const Metric *metric = &benchmark->metrics[i];
        bool regressed = metric->status == STATUS_REGRESSED;
        bool slower =
            regressed || metric->status == STATUS_INHERITED || metric->status == STATUS_ACCEPTED;
        if (regressed && benchmark->gated && !metric->informative)
            add(events, run, EVENT_FAILED, metric->name,
                metric->evidence == EVIDENCE_PAIRED ? g_strdup("in a paired measurement") : NULL);
        if (metric->status == STATUS_ACCEPTED || (slower && acceptance))
            add(events, run, EVENT_ACCEPTED, metric->name, describe_acceptance(acceptance));
        any_slower |= slower;
    }
    if (acceptance && !any_slower)
        add(events, run, EVENT_ACCEPTED, NULL, describe_acceptance(acceptance));
}

static void add_change_points(GArray *events, const Board *board, const Timeline *timeline)
{
    for (guint i = 0; i < timeline->change_points->len; i++) {
        const ChangePoint *point = &g_array_index(timeline->change_points, ChangePoint, i);
        if (point->run >= board->skipped)
            add(events, point->run - board->skipped, EVENT_CHANGE_POINT, timeline->metric,
                units_format_change(point->change));
    }
}

GArray *events_of_entry(const Board *board, const Entry *entry)
{
    GArray *events = events_new();
    const Benchmark *earlier = NULL;
    const char *shard_cpu = NULL;
    for (size_t run = 0; run < board->run_count; run++) {
        const Benchmark *benchmark = entry->runs[run];
        if (entry->failures[run])
            add(events, run, EVENT_UNMEASURED, NULL, g_strdup(entry->failures[run]->cause));
        if (!benchmark)
            continue;
        const char *restart_cause = earlier ? board_restart_cause(earlier, benchmark) : NULL;
        if (restart_cause)
            add(events, run, EVENT_RESTART, NULL, g_strdup(restart_cause));
        const char *cpu = benchmark->cpu ? benchmark->cpu : board_run(board, run)->cpu;
        if (benchmark->cpu || (earlier && earlier->cpu))
            follow_cpu(events, run, &shard_cpu, cpu);
        shard_cpu = cpu;
        add_statuses(events, board, run, benchmark);
        earlier = benchmark;
    }
    for (guint i = 0; i < entry->tracks->len; i++)
        add_change_points(events, board, ((const Track *)entry->tracks->pdata[i])->timeline);
    return events;
}

char *events_sentence(const Event *event)
{
    const char *label = event_styles[event->kind].label;
    return event->text ? g_strdup_printf("%s: %s", label, event->text) : g_strdup(label);
}
