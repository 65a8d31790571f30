#include "paired/usage.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

/* Shares of the CPU time. A parent and its child overlap a little even in a serial command. */
static const double MOST_OVERLAP = 0.05;
static const double MOST_WAITING = 0.1;

static const double MOST_CALM_QUEUEING = 0.1;
static const double CLEARLY_MORE_THREADS = 1.2;

/* A duet is odd when a side's CPU time is outside its solo range by this factor. */
static const double ODD_FACTOR = 1.5;
enum { DUETS_PER_ODD_ONE = 4 };

/* A side that pauses more often may have gained a short sleep, which noise can hide for a while. */
enum { ROUNDS_IF_PAUSES_DIFFER = 6 };

/* Three solo rounds that all contradict the duets are enough to ask for a fourth. A lead that came
 * by chance tends to last, so up to some point each further round halves the p-value allowed. */
static const double CONTRADICTION_P_VALUE = 0.13;
static const double LEAST_CONTRADICTION_P_VALUE = 0.001;

typedef double (*Reading)(const UsagePair *pair, Side side);

void usage_record_init(UsageRecord *record)
{
    record->solos = g_array_new(FALSE, FALSE, sizeof(UsagePair));
    record->duets = g_array_new(FALSE, FALSE, sizeof(UsagePair));
}

void usage_record_clear(UsageRecord *record)
{
    g_array_unref(record->solos);
    g_array_unref(record->duets);
}

static double cpu_ms(const UsagePair *pair, Side side)
{
    return pair->sides[side].cpu_ms;
}

static double blocked_ms(const UsagePair *pair, Side side)
{
    return pair->sides[side].blocked_ms;
}

/* How much longer `side` waited than the other. */
static double extra_wait_ms(const UsagePair *pair, Side side)
{
    return blocked_ms(pair, side) - blocked_ms(pair, !side);
}

static double extra_pauses(const UsagePair *pair, Side side)
{
    double extra = pair->sides[side].pauses - pair->sides[!side].pauses;
    return isnan(extra) ? 0 : extra;
}

static double queued_share(const UsagePair *pair, Side side)
{
    return pair->sides[side].queued_ms / (cpu_ms(pair, side) + fmax(blocked_ms(pair, side), 0));
}

/* The average number of threads that were running or ready to, however few CPUs they got. */
static double busy_threads(const UsagePair *pair, Side side)
{
    double ready_ms = cpu_ms(pair, side) + pair->sides[side].queued_ms;
    return ready_ms / (ready_ms + blocked_ms(pair, side));
}

static double cpu_log_ratio(const UsagePair *pair, Side side)
{
    return log(cpu_ms(pair, side) / cpu_ms(pair, !side));
}

static double *read_all(const GArray *pairs, Reading read, Side side)
{
    double *values = g_new(double, pairs->len);
    for (guint i = 0; i < pairs->len; i++)
        values[i] = read(&g_array_index(pairs, UsagePair, i), side);
    return values;
}

static double median_of(const GArray *pairs, Reading read, Side side)
{
    g_autofree double *values = read_all(pairs, read, side);
    return gsl_stats_median(values, 1, pairs->len);
}

static bool is_known(const GArray *solos)
{
    for (guint i = 0; i < solos->len; i++) {
        const UsagePair *pair = &g_array_index(solos, UsagePair, i);
        if (!isfinite(extra_wait_ms(pair, SIDE_CANDIDATE) + cpu_log_ratio(pair, SIDE_CANDIDATE)))
            return false;
    }
    return solos->len >= USAGE_FEWEST_ROUNDS;
}

static double blocked_share(const GArray *solos, Side side)
{
    return median_of(solos, blocked_ms, side) / median_of(solos, cpu_ms, side);
}

static bool computes_on_one_thread(const GArray *solos, Side side)
{
    double share = blocked_share(solos, side);
    return share > -MOST_OVERLAP && share < MOST_WAITING;
}

/* Sleep can mask a parallel stretch, so a command that sleeps must show in one round that its
 * threads do not queue by themselves. */
static bool sleeps_and_never_crowds(const GArray *solos, Side side, double threshold)
{
    g_autofree double *shares = read_all(solos, queued_share, side);
    return blocked_share(solos, side) > 0 && gsl_stats_min(shares, 1, solos->len) < threshold / 2;
}

bool usage_allows_net_time(const UsageRecord *record, double threshold)
{
    bool allowed = is_known(record->solos);
    for (Side side = 0; allowed && side < SIDE_COUNT; side++)
        allowed = computes_on_one_thread(record->solos, side) ||
                  sleeps_and_never_crowds(record->solos, side, threshold);
    return allowed;
}

bool usage_shows_lost_parallelism(const UsageRecord *record)
{
    return is_known(record->solos) &&
           median_of(record->solos, busy_threads, SIDE_BASELINE) >
               CLEARLY_MORE_THREADS *
                   fmax(1, median_of(record->solos, busy_threads, SIDE_CANDIDATE));
}

bool usage_is_calm(const UsagePair *pair)
{
    return queued_share(pair, SIDE_BASELINE) < MOST_CALM_QUEUEING &&
           queued_share(pair, SIDE_CANDIDATE) < MOST_CALM_QUEUEING;
}

static bool waits_alike(const GArray *solos, double threshold)
{
    if (solos->len < ROUNDS_IF_PAUSES_DIFFER && median_of(solos, extra_pauses, SIDE_CANDIDATE) >= 1)
        return false;
    return fabs(median_of(solos, extra_wait_ms, SIDE_CANDIDATE)) <
           threshold / 2 * median_of(solos, cpu_ms, SIDE_BASELINE);
}

/* A side that finds its port taken, or its work done by the other, uses far more or far less. */
static bool costs_agree(const UsageRecord *record, Side side)
{
    g_autofree double *solos = read_all(record->solos, cpu_ms, side);
    g_autofree double *duets = read_all(record->duets, cpu_ms, side);
    double least = 0, most = 0;
    gsl_stats_minmax(&least, &most, solos, 1, record->solos->len);
    guint odd = 0;
    for (guint i = 0; i < record->duets->len; i++)
        odd += duets[i] < least / ODD_FACTOR || duets[i] > most * ODD_FACTOR;
    return odd <= MAX(1, record->duets->len / DUETS_PER_ODD_ONE);
}

/* A sign test of whether `side` fares worse in the solo rounds than in the duets. */
static bool ratios_agree(const UsageRecord *record, Side side, double threshold)
{
    double limit = median_of(record->duets, cpu_log_ratio, side) + threshold / 2;
    g_autofree double *solos = read_all(record->solos, cpu_log_ratio, side);
    unsigned above = 0;
    for (guint i = 0; i < record->solos->len; i++)
        above += solos[i] > limit;
    double level = fmax(ldexp(CONTRADICTION_P_VALUE, USAGE_FEWEST_ROUNDS - (int)record->solos->len),
                        LEAST_CONTRADICTION_P_VALUE);
    return above == 0 || gsl_cdf_binomial_Q(above - 1, 0.5, record->solos->len) > level;
}

bool usage_allows_duet(const UsageRecord *record, double threshold)
{
    if (!is_known(record->solos) || !waits_alike(record->solos, threshold))
        return false;
    bool can_compare = record->duets->len >= USAGE_FEWEST_ROUNDS;
    for (Side side = 0; side < SIDE_COUNT; side++) {
        if (!computes_on_one_thread(record->solos, side))
            return false;
        if (can_compare && !(costs_agree(record, side) && ratios_agree(record, side, threshold)))
            return false;
    }
    return true;
}

double usage_common_wait_ms(const UsageRecord *record)
{
    if (record->solos->len == 0)
        return NAN;
    return fmax(0, fmin(median_of(record->solos, blocked_ms, SIDE_BASELINE),
                        median_of(record->solos, blocked_ms, SIDE_CANDIDATE)));
}
