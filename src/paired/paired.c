#include "paired/paired.h"

#include <math.h>

#include "paired/budget.h"
#include "paired/trial.h"
#include "util/interrupt.h"
#include "util/platform_cache.h"

static const double VERDICT_ALARM_RATE = 0.01;

/* The share of the budget after which a second trial might not get to its answer. */
static const double LATEST_REPLAY = 0.5;

typedef struct {
    const PairedOptions *options;
    Sampler *sampler;
    GTimer *timer;
    Budget budget;
    double last_second; /* when it will end if nothing is decided; 0 until that can be told */
    double alarm_rate;  /* of one group of trials */
} Session;

typedef struct {
    const Pairing *pairing;
    Trial *trial;
    Claim claim;
    bool decided, replayed;
} Seat;

void paired_report(const PairedOptions *options, const char *stage, const char *item,
                   double fraction)
{
    if (options->progress)
        options->progress(stage, item, fraction, options->progress_data);
}

static double elapsed(const Session *session)
{
    return g_timer_elapsed(session->timer, NULL);
}

static bool play_round(const Session *session, Seat *seat, GError **error)
{
    double began = elapsed(session);
    paired_report(session->options, "Comparing", trial_name(seat->trial),
                  session->last_second > 0 ? began / session->last_second : 0);
    trial_play_round(seat->trial, session->sampler);
    seat->claim.round_seconds = elapsed(session) - began;
    return interrupt_check(error);
}

static bool start(const Session *session, Seat *seat, GError **error)
{
    trial_free(seat->trial);
    seat->trial = trial_new(seat->pairing, session->options);
    seat->claim = (Claim){ .optional = seat->pairing->optional };
    return play_round(session, seat, error);
}

/* Where the kernel happens to put a program's pages is worth a percent or so, and for as long as
 * they stay there. So a small change between two builds has to show again after a fresh deal. */
static bool needs_replay(const Session *session, const Seat *seat)
{
    const Contender *sides = seat->pairing->sides;
    return !seat->replayed && elapsed(session) < LATEST_REPLAY * session->budget.seconds &&
           g_strcmp0(sides[SIDE_BASELINE].root, sides[SIDE_CANDIDATE].root) != 0 &&
           trial_found_small_change(seat->trial);
}

static void take_stock(Session *session, GArray *seats, double alarm_rate)
{
    double owed_seconds = 0;
    bool any_worse = false;
    for (guint i = 0; i < seats->len; i++) {
        Seat *seat = &g_array_index(seats, Seat, i);
        seat->decided = trial_judge(seat->trial, alarm_rate);
        if (seat->decided)
            continue;
        seat->claim.rounds = trial_count_rounds(seat->trial);
        seat->claim.looks_worse = trial_looks_worse(seat->trial);
        owed_seconds += budget_owed_seconds(&session->budget, &seat->claim);
        any_worse |= seat->claim.looks_worse;
    }
    owed_seconds += any_worse ? session->budget.spare_seconds : 0;
    session->last_second = fmax(session->budget.seconds, elapsed(session) + owed_seconds);
}

/* One round of each undecided trial in turn, so that no slow spell falls on one benchmark and
 * none of them uses up the budget alone. */
static bool sweep(Session *session, GArray *seats, double alarm_rate, bool *played, GError **error)
{
    bool dealt = false;
    *played = false;
    take_stock(session, seats, alarm_rate);
    for (guint i = 0; i < seats->len; i++) {
        Seat *seat = &g_array_index(seats, Seat, i);
        if (needs_replay(session, seat)) {
            for (Side side = 0; !dealt && side < SIDE_COUNT; side++)
                platform_cache_drop_tree(seat->pairing->sides[side].root);
            dealt = seat->replayed = *played = true;
            if (!start(session, seat, error))
                return false;
        } else if (!seat->decided &&
                   budget_grant(&session->budget, elapsed(session), &seat->claim)) {
            *played = true;
            if (!play_round(session, seat, error))
                return false;
        }
    }
    return true;
}

static void seat_clear(void *seat)
{
    trial_free(((Seat *)seat)->trial);
}

static bool compare_group(Session *session, const GArray *pairings, bool optional, Verdict *verdict,
                          GError **error)
{
    g_autoptr(GArray) seats = g_array_new(FALSE, FALSE, sizeof(Seat));
    g_array_set_clear_func(seats, seat_clear);
    size_t tests = 0;
    session->last_second = 0;
    for (guint i = 0; i < pairings->len; i++) {
        Seat seat = { .pairing = &g_array_index(pairings, Pairing, i) };
        if (seat.pairing->optional != optional ||
            !budget_admits(&session->budget, elapsed(session), optional))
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
    Session session = {
        .options = options,
        .sampler = sampler,
        .timer = timer,
        .budget = budget_of(options->budget_seconds),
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
