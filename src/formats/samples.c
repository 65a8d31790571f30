#include "formats/samples.h"

#include <gsl/gsl_sort.h>
#include <math.h>

enum { MOST_KEPT_WHOLE = 5000, SLICES = 1000 };

static double sum_of_squares(double sd, double count)
{
    return isnan(sd) ? 0 : sd * sd * (count - 1);
}

/* The update of Chan, Golub and LeVeque (1979). */
void samples_pool(Metric *metric, double mean, double sd, double count)
{
    count = count >= 1 && count <= G_MAXINT ? floor(count) : 1;
    sd = sd >= 0 && sd <= SAMPLES_LARGEST && count > 1 ? sd : NAN;
    if (isnan(metric->mean)) {
        metric_set_summary(metric, mean, sd, (size_t)count);
        return;
    }
    double before = (double)metric->count, total = before + count;
    double distance = mean - metric->mean;
    double squares = sum_of_squares(metric->sd, before) + sum_of_squares(sd, count) +
                     distance * distance * before * count / total;
    metric_set_summary(metric, metric->mean + distance * count / total, sqrt(squares / (total - 1)),
                       (size_t)MIN(total, G_MAXINT));
}

void samples_thin(Metric *metric)
{
    size_t count = metric->count;
    if (!metric->samples || count <= MOST_KEPT_WHOLE)
        return;
    g_autofree double *sorted = g_steal_pointer(&metric->samples);
    gsl_sort(sorted, 1, count);

    /* On a line where each sample is SLICES long, each slice is `count` long. */
    for (guint64 start = 0; start < (guint64)SLICES * count; start += count) {
        double sum = 0;
        for (guint64 at = start, end = start + count; at < end;) {
            guint64 next = MIN((at / SLICES + 1) * SLICES, end);
            sum += sorted[at / SLICES] * (double)(next - at);
            at = next;
        }
        metric_add_sample(metric, sum / (double)count);
    }
}
