#include "paired/paired.h"

#include <math.h>

#include "paired/trial.h"
#include "util/interrupt.h"
#include "util/platform_cache.h"

static const double VERDICT_ALARM_RATE = 0.01;

/* The share of the budget after which a second trial might not get to its answer. */
static const double LATEST_REPLAY = 0.5;

enum {
    DEFAULT_BUDGET_SECONDS = 60,
    DEFAULT_FEWEST_ROUNDS = 10,
    ROUNDS_FOR_AN_INTERVAL = 2,
};

typedef struct {
    const PairedOptions *options;
    Sampler *sampler;
    GTimer *timer;
    double budget_seconds;
    unsigned fewest_rounds; /* of an undecided benchmark, even past the budget */
    double alarm_rate;      /* of one group of trials */
} Session;

typedef struct {
    const Pairing *pairing;
    Trial *trial;
    bool replayed;
} Seat;

void paired_report(const PairedOptions *options, const char *stage, const char *item,
                   double fraction)
{
    if (options->progress)
        options->progress(stage, item, fraction, options->progress_data);
}

static double budget_spent(const Session *session)
{
    return g_timer_elapsed(session->timer, NULL) / session->budget_seconds;
}

static bool play_round(const Session *session, Trial *trial, GError **error)
{
    /* Until a first round is in, there is no telling how long it will take. */
    double fraction = trial_count_rounds(trial) > 0 ? fmin(budget_spent(session), 1) : 0;
    paired_report(session->options, "Comparing", trial_name(trial), fraction);
    trial_play_round(trial, session->sampler);
    return interrupt_check(error);
}

static bool start(const Session *session, Seat *seat, GError **error)
{
    trial_free(seat->trial);
    seat->trial = trial_new(seat->pairing, session->options);
    return play_round(session, seat->trial, error);
}

/* Where the kernel happens to put a program's pages is worth a percent or so, and for as long as
 * they stay there. So a small change between two builds has to show again after a fresh deal. */
static bool needs_replay(const Session *session, const Seat *seat)
{
    const Contender *sides = seat->pairing->sides;
    return !seat->replayed && budget_spent(session) < LATEST_REPLAY &&
           g_strcmp0(sides[SIDE_BASELINE].root, sides[SIDE_CANDIDATE].root) != 0 &&
           trial_found_small_change(seat->trial);
}

/* One round of each undecided trial in turn, so that no slow spell falls on one benchmark and
 * none of them uses up the budget alone. */
static bool sweep(const Session *session, GArray *seats, double alarm_rate, bool *played,
                  GError **error)
{
    bool dealt = false;
    *played = false;
    for (guint i = 0; i < seats->len; i++) {
        Seat *seat = &g_array_index(seats, Seat, i);
        bool decided = trial_judge(seat->trial, alarm_rate);
        bool affordable =
            budget_spent(session) < 1 || trial_count_rounds(seat->trial) < session->fewest_rounds;
        if (needs_replay(session, seat)) {
            for (Side side = 0; !dealt && side < SIDE_COUNT; side++)
                platform_cache_drop_tree(seat->pairing->sides[side].root);
            dealt = seat->replayed = *played = true;
            if (!start(session, seat, error))
                return false;
        } else if (!decided && affordable) {
            *played = true;
            if (!play_round(session, seat->trial, error))
                return false;
        }
    }
    return true;
}

static void seat_clear(void *seat)
{
    trial_free(((Seat *)seat)->trial);
}

static bool compare_group(const Session *session, const GArray *pairings, bool optional,
                          Verdict *verdict, GError **error)
{
    g_autoptr(GArray) seats = g_array_new(FALSE, FALSE, sizeof(Seat));
    g_array_set_clear_func(seats, seat_clear);
    size_t tests = 0;
    for (guint i = 0; i < pairings->len; i++) {
        Seat seat = { .pairing = &g_array_index(pairings, Pairing, i) };
        bool cut_off =
            optional && session->options->budget_seconds > 0 && budget_spent(session) >= 1;
        if (seat.pairing->optional != optional || cut_off)
            continue;
        bool started = start(session, &seat, error);
        g_array_append_val(seats, seat);
        if (!started)
            return false;
        tests += trial_count_tests(seat.trial);
    }
    /* Bonferroni's correction. Only a first round tells how many metrics a harness has. */
    for (bool played = true; played;)
        if (!sweep(session, seats, session->alarm_rate / MAX(tests, 1), &played, error))
            return false;
    for (guint i = 0; i < seats->len; i++)
        trial_conclude(g_array_index(seats, Seat, i).trial, verdict);
    return true;
}

static unsigned count_groups(const GArray *pairings)
{
    guint optional = 0;
    for (guint i = 0; i < pairings->len; i++)
        optional += g_array_index(pairings, Pairing, i).optional;
    return optional > 0 && optional < pairings->len ? 2 : 1;
}

Verdict *paired_compare(const GArray *pairings, const PairedOptions *options, GError **error)
{
    g_autoptr(Sampler) sampler = sampler_new(error);
    if (!sampler)
        return NULL;
    g_autoptr(GTimer) timer = g_timer_new();
    bool has_budget = options->budget_seconds > 0;
    Session session = {
        .options = options,
        .sampler = sampler,
        .timer = timer,
        .budget_seconds = has_budget ? options->budget_seconds : DEFAULT_BUDGET_SECONDS,
        .fewest_rounds = has_budget ? ROUNDS_FOR_AN_INTERVAL : DEFAULT_FEWEST_ROUNDS,
        .alarm_rate = VERDICT_ALARM_RATE / count_groups(pairings),
    };
    g_autoptr(Verdict) verdict = verdict_new();
    if (!compare_group(&session, pairings, false, verdict, error) ||
        !compare_group(&session, pairings, true, verdict, error))
        return NULL;
    verdict_ask_directions(verdict);
    verdict_sort(verdict);
    return g_steal_pointer(&verdict);
}
