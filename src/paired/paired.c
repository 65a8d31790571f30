#include "paired/paired.h"

#include <math.h>

#include "paired/trial.h"
#include "util/interrupt.h"

static const double VERDICT_ALARM_RATE = 0.01;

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

/* One round of each undecided trial in turn, so that no slow spell falls on one benchmark and
 * none of them uses up the budget alone. */
static bool play_until_decided(const Session *session, const GPtrArray *trials, GError **error)
{
    /* Bonferroni's correction. Only a first round tells how many metrics a harness has. */
    size_t tests = 0;
    for (guint i = 0; i < trials->len; i++)
        tests += trial_count_tests(trials->pdata[i]);
    double alarm_rate = session->alarm_rate / MAX(tests, 1);

    for (bool played = true; played;) {
        played = false;
        for (guint i = 0; i < trials->len; i++) {
            Trial *trial = trials->pdata[i];
            bool affordable =
                budget_spent(session) < 1 || trial_count_rounds(trial) < session->fewest_rounds;
            if (trial_judge(trial, alarm_rate) || !affordable)
                continue;
            if (!play_round(session, trial, error))
                return false;
            played = true;
        }
    }
    return true;
}

static bool compare_group(const Session *session, const GArray *pairings, bool optional,
                          Verdict *verdict, GError **error)
{
    g_autoptr(GPtrArray) trials = g_ptr_array_new_with_free_func((GDestroyNotify)trial_free);
    for (guint i = 0; i < pairings->len; i++) {
        const Pairing *pairing = &g_array_index(pairings, Pairing, i);
        bool cut_off =
            optional && session->options->budget_seconds > 0 && budget_spent(session) >= 1;
        if (pairing->optional != optional || cut_off)
            continue;
        Trial *trial = trial_new(pairing, session->options);
        g_ptr_array_add(trials, trial);
        if (!play_round(session, trial, error))
            return false;
    }
    if (!play_until_decided(session, trials, error))
        return false;
    for (guint i = 0; i < trials->len; i++)
        trial_conclude(trials->pdata[i], verdict);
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
    verdict_sort(verdict);
    return g_steal_pointer(&verdict);
}
