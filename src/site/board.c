#include "site/board.h"

#include <math.h>
#include <string.h>

#include "judge/judge.h"
#include "site/links.h"
#include "util/timestamp.h"

const Run *board_run(const Board *board, size_t run)
{
    return board->shown->runs->pdata[run];
}

const double *board_values(const Board *board, const Track *track)
{
    return track->timeline->values + board->skipped;
}

const Acceptance *board_acceptance(const Board *board, size_t run, const char *benchmark)
{
    const GPtrArray *acceptances = board->acceptances[run];
    for (guint i = acceptances->len; i-- > 0;)
        if (acceptance_covers(acceptances->pdata[i], benchmark))
            return acceptances->pdata[i];
    return NULL;
}

char *board_run_label(const Board *board, size_t run)
{
    const Run *labelled = board_run(board, run);
    if (!labelled->commit)
        return g_strdup_printf("run %zu", board->skipped + run + 1);
    g_autofree char *commit = links_short_commit(labelled->commit);
    return g_strconcat(commit, labelled->dirty ? "*" : "", NULL);
}

char *board_run_date(const Board *board, size_t run)
{
    const char *timestamp = board_run(board, run)->timestamp;
    g_autofree char *utc = timestamp ? timestamp_normalise(timestamp) : NULL;
    const char *time = utc ? strchr(utc, 'T') : NULL;
    return time ? g_strdup_printf("%.*s %.5s UTC", (int)(time - utc), utc, time + 1) : g_strdup("");
}

const char *board_restart_cause(const Benchmark *earlier, const Benchmark *later)
{
    if (earlier->harness != later->harness)
        return "measured by another harness";
    if (earlier->fingerprint && later->fingerprint && earlier->fingerprint != later->fingerprint)
        return "the workload changed";
    return NULL;
}

/* `accept` names the commit of the run that was the newest then; later runs may repeat it. */
static void place_acceptance(Board *board, Acceptance *acceptance)
{
    GPtrArray *place = NULL;
    for (size_t i = 0; i < board->run_count; i++) {
        const Run *run = board_run(board, i);
        bool came_later =
            acceptance->timestamp && g_strcmp0(run->timestamp, acceptance->timestamp) > 0;
        if (run_same_commit(run->commit, acceptance->commit) && !(place && came_later))
            place = board->acceptances[i];
    }
    if (place)
        g_ptr_array_add(place, acceptance);
}

static void gather_acceptances(Board *board)
{
    board->acceptances = g_new(GPtrArray *, board->run_count);
    for (size_t i = 0; i < board->run_count; i++) {
        board->acceptances[i] = g_ptr_array_new();
        g_ptr_array_extend(board->acceptances[i], board_run(board, i)->acceptances, NULL, NULL);
    }
    for (guint i = 0; i < board->shown->acceptances->len; i++)
        place_acceptance(board, board->shown->acceptances->pdata[i]);
}

static void entry_free(Entry *entry)
{
    g_free(entry->runs);
    g_free(entry->failures);
    g_ptr_array_unref(entry->tracks);
    g_free(entry);
}

static void gather_entries(Board *board)
{
    for (size_t i = 0; i < board->run_count; i++) {
        const GPtrArray *benchmarks = board_run(board, i)->benchmarks;
        for (guint j = 0; j < benchmarks->len; j++) {
            const Benchmark *benchmark = benchmarks->pdata[j];
            Entry *entry = g_hash_table_lookup(board->entry_of, benchmark->name);
            if (!entry) {
                entry = g_new(Entry, 1);
                *entry = (Entry){ .name = benchmark->name,
                                  .index = board->entries->len,
                                  .runs = g_new0(const Benchmark *, board->run_count),
                                  .failures = g_new0(const Failure *, board->run_count),
                                  .tracks = g_ptr_array_new_with_free_func(g_free) };
                g_ptr_array_add(board->entries, entry);
                g_hash_table_insert(board->entry_of, (void *)entry->name, entry);
            }
            entry->runs[i] = benchmark;
        }
    }
}

static void gather_failures(Board *board)
{
    for (size_t i = 0; i < board->run_count; i++) {
        const GPtrArray *failures = board_run(board, i)->failures;
        for (guint j = 0; j < failures->len; j++) {
            const Failure *failure = failures->pdata[j];
            Entry *entry = g_hash_table_lookup(board->entry_of, g_intern_string(failure->name));
            if (entry)
                entry->failures[i] = failure;
        }
    }
}

size_t board_last_measured(const Board *board, const Track *track)
{
    const double *values = board_values(board, track);
    for (size_t run = board->run_count; run-- > 0;)
        if (!isnan(values[run]))
            return run;
    return board->run_count;
}

static void gather_tracks(Board *board)
{
    for (guint i = 0; i < board->timelines->len; i++) {
        Track track = { .timeline = board->timelines->pdata[i] };
        track.entry = g_hash_table_lookup(board->entry_of, track.timeline->name);
        if (!track.entry || board_last_measured(board, &track) == board->run_count)
            continue;
        track.failure = track.entry->failures[board->run_count - 1];
        g_ptr_array_add(track.entry->tracks, g_memdup2(&track, sizeof track));
    }
}

static Track *find_track(const Board *board, const char *name, const char *metric)
{
    const Entry *entry = g_hash_table_lookup(board->entry_of, name);
    for (guint i = 0; entry && i < entry->tracks->len; i++) {
        Track *track = entry->tracks->pdata[i];
        if (track->timeline->metric == metric)
            return track;
    }
    return NULL;
}

/* The status that was recorded outranks judging again, since it may rest on a paired measurement
 * or on ancestry that the history does not hold. */
static void restore_status(const Board *board, const Track *track, Result *result)
{
    size_t newest = board->run_count - 1;
    const Benchmark *benchmark = track->entry->runs[newest];
    const Metric *metric = benchmark ? benchmark_find_metric(benchmark, result->metric) : NULL;
    if (metric && metric->status != STATUS_NONE && metric->status != result->status) {
        result->status = metric->status;
        result->evidence = metric->evidence;
        g_clear_pointer(&result->note, g_free);
    }
    bool slower = result->status == STATUS_REGRESSED || result->status == STATUS_INHERITED;
    if (slower && !track->open && board_acceptance(board, newest, result->name))
        result->status = STATUS_ACCEPTED;
}

/* A newest run that fails now but was stored without a verdict is open too. */
static void open_regression(Board *board, Track *track, const Result *result)
{
    Finding *finding = g_new(Finding, 1);
    *finding = (Finding){ .name = result->name,
                          .metric = result->metric,
                          .kind = FINDING_REGRESSION,
                          .change = result->change,
                          .from = g_strdup(board->verdict->base),
                          .to = g_strdup(board->verdict->commit) };
    g_ptr_array_add(board->verdict->open, finding);
    track->open = finding;
}

static void attach_findings(Board *board)
{
    for (guint i = 0; i < board->verdict->open->len; i++) {
        const Finding *finding = board->verdict->open->pdata[i];
        Track *track = find_track(board, finding->name, finding->metric);
        if (track && (!track->open || fabs(finding->change) > fabs(track->open->change)))
            track->open = finding;
    }
}

static void attach_results(Board *board)
{
    for (guint i = 0; i < board->verdict->results->len; i++) {
        Result *result = board->verdict->results->pdata[i];
        Track *track = find_track(board, result->name, result->metric);
        if (!track)
            continue;
        track->result = result;
        restore_status(board, track, result);
        if (result->gated && result->status == STATUS_REGRESSED && !track->open)
            open_regression(board, track, result);
    }
}

/* Judging the newest run knows more than the history by itself: a step too recent to show there,
 * and a drift that unlike runners made look like a step. Takes such Findings out of `judged`. */
static void open_inherited(Board *board, GPtrArray *judged)
{
    for (guint i = 0; i < judged->len;) {
        const Finding *finding = judged->pdata[i];
        Track *track = find_track(board, finding->name, finding->metric);
        if (track && track->result && track->result->status == STATUS_INHERITED &&
            (!track->open || finding->kind == FINDING_DRIFT)) {
            g_ptr_array_remove(board->verdict->open, (void *)track->open);
            track->open = finding;
            g_ptr_array_add(board->verdict->open, g_ptr_array_steal_index(judged, i));
        } else {
            i++;
        }
    }
}

/* Takes the newest run out of the view `history`, to judge it against the rest. */
static void gather_verdict(Board *board, History *history)
{
    GPtrArray *open = judge_open_findings(history);
    const Run *newest = g_ptr_array_steal_index(history->runs, history->runs->len - 1);
    board->verdict = judge_run(history, newest);
    verdict_add_failures(board->verdict, newest);
    g_autoptr(GPtrArray) judged = board->verdict->open;
    board->verdict->open = open;
    attach_findings(board);
    attach_results(board);
    open_inherited(board, judged);
    verdict_sort(board->verdict);
}

History *board_shown_history(const History *whole, const char *testbed)
{
    History *shown = history_of_testbed(whole, testbed);
    if (shown->runs->len > HISTORY_KEPT_RUNS)
        g_ptr_array_remove_range(shown->runs, 0, shown->runs->len - HISTORY_KEPT_RUNS);
    return shown;
}

Board *board_new(const History *whole, const char *testbed)
{
    g_autoptr(History) history = history_of_testbed(whole, testbed);
    Board *board = g_new(Board, 1);
    *board = (Board){ .testbed = testbed,
                      .shown = board_shown_history(whole, testbed),
                      .timelines = judge_timelines(history),
                      .entries = g_ptr_array_new_with_free_func((GDestroyNotify)entry_free),
                      .entry_of = g_hash_table_new(NULL, NULL) };
    board->run_count = board->shown->runs->len;
    board->skipped = history->runs->len - board->run_count;

    gather_acceptances(board);
    gather_entries(board);
    gather_failures(board);
    gather_tracks(board);
    if (board->run_count > 0)
        gather_verdict(board, history);
    return board;
}

void board_free(Board *board)
{
    if (!board)
        return;
    for (size_t i = 0; i < board->run_count; i++)
        g_ptr_array_unref(board->acceptances[i]);
    g_free(board->acceptances);
    g_hash_table_unref(board->entry_of);
    g_ptr_array_unref(board->entries);
    g_ptr_array_unref(board->timelines);
    verdict_free(board->verdict);
    history_free(board->shown);
    g_free(board);
}
