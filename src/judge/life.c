#include "judge/life.h"

#include "judge/levels.h"

/* Failed runs stay out of the baseline, so a benchmark that is slow now and then would fail for
 * ever. After this many alarms of at most this many runs each, they count as its noise. */
enum { FLAKY_ALARMS = 3, FLEETING_RUNS = 2 };

static bool is_open(const Series *series)
{
    return series->open < series->count;
}

/* The code of an unbroken run of points is the same, so one failure is not counted twice. */
static bool repeats_failure(const Series *series, const Point *point)
{
    return is_open(series) && series->points[series->count - 1].status == STATUS_REGRESSED &&
           ledger_same_code(series->points[series->count - 1].run, point->run);
}

static void accept_newest(Series *series)
{
    series->open = series->count;
    series->accepted = series->count ? series->count - 1 : 0;
}

/* Pairs show only that a commit is no slower than its base. If the base's own run was recorded
 * later, nobody knew then that both are slow. */
static bool matches_slow_base(const Series *series, const Point *point)
{
    if (point->status != STATUS_UNCHANGED || !point->paired || !is_open(series))
        return false;
    double baseline = levels_before(series, series->open).score;
    return point->score > (baseline + levels_before(series, series->count).score) / 2;
}

static void append(Series *series, Point point)
{
    if (matches_slow_base(series, &point))
        point.status = STATUS_INHERITED;
    bool excused = ledger_author_accepts(point.run, series->benchmark->name) != NULL;
    if (excused && point.status == STATUS_REGRESSED)
        point.status = STATUS_ACCEPTED;

    bool slow = false;
    switch (point.status) {
    case STATUS_ACCEPTED:
        point.starts_level = true;
        break;
    case STATUS_REGRESSED:
        point.starts_level = !repeats_failure(series, &point);
        slow = true;
        break;
    case STATUS_INHERITED:
        point.starts_level = !is_open(series);
        slow = true;
        break;
    case STATUS_INCONCLUSIVE:
    case STATUS_NEW:
        slow = is_open(series);
        break;
    default:
        series->count = series->open;
        point.starts_level = point.status == STATUS_IMPROVED && point.paired;
    }
    series->points[series->count++] = point;
    /* With no accepted run left before it, there is nothing for it to be slower than. */
    if (!slow || series->open == 0)
        series->open = series->count;
    if (point.status == STATUS_ACCEPTED || (excused && !slow))
        accept_newest(series);
}

static bool is_flagged(const Point *point)
{
    return point->status == STATUS_REGRESSED || point->status == STATUS_INHERITED;
}

/* Counts the alarms that history alone raised and that were gone again at once, and with `forget`
 * makes ordinary runs of them. */
static size_t count_fleeting_alarms(Series *series, bool forget)
{
    size_t count = 0;
    for (size_t begin = 0, end = 0; end < series->count; begin = ++end) {
        bool paired = false;
        for (; end < series->count && is_flagged(&series->points[end]); end++)
            paired |= series->points[end].paired;
        if (end == begin || end - begin > FLEETING_RUNS || paired || end == series->count ||
            series->points[end].status == STATUS_ACCEPTED)
            continue;
        count++;
        for (size_t i = begin; forget && i < end; i++)
            series->points[i].status = STATUS_UNCHANGED;
    }
    return count;
}

void life_replay(Series *series, const Ledger *ledger)
{
    if (count_fleeting_alarms(series, false) >= FLAKY_ALARMS)
        count_fleeting_alarms(series, true);
    size_t total = series->count;
    series->count = series->open = 0;
    for (size_t i = 0; i < total; i++) {
        Point point = series->points[i];
        size_t next = i + 1 < total ? series->points[i + 1].index : series->now.index;
        append(series, point);
        if (ledger_is_pardoned(ledger, series->benchmark->name, point.index, next))
            accept_newest(series);
    }
}

void life_advance(Series *series, Status status)
{
    series->now.status = status;
    append(series, series->now);
}

void life_set_reruns_aside(Series *series, const Ledger *ledger)
{
    size_t first = series->count;
    bool failed = false;
    for (; first > 0; first--) {
        const Point *point = &series->points[first - 1];
        if (!ledger_same_code(point->run, series->now.run) || point->status == STATUS_NONE ||
            point->status == STATUS_ACCEPTED ||
            ledger_is_pardoned(ledger, series->benchmark->name, point->index, G_MAXSIZE))
            break;
        failed |= point->status == STATUS_REGRESSED;
    }
    /* The first commit ever has nothing else to be compared with. */
    if (first == 0)
        return;
    size_t own = series->count - first;
    series->rerun_count = MIN(own, SERIES_MOST_RERUNS);
    for (size_t i = 0; i < series->rerun_count; i++)
        series->reruns[i] = series->points[series->count - 1 - i];
    /* A commit that keeps passing night after night is the best baseline there is. */
    if (failed || own <= SERIES_MOST_RERUNS)
        series->count = first;
}
