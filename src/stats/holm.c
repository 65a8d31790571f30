#include "stats/holm.h"

#include <glib.h>
#include <gsl/gsl_sort.h>
#include <math.h>

void holm_adjust(double *p_values, size_t count)
{
    g_autofree size_t *order = g_new(size_t, count);
    gsl_sort_index(order, p_values, 1, count);
    double adjusted = 0;
    for (size_t rank = 0; rank < count; rank++) {
        double *p_value = &p_values[order[rank]];
        adjusted = fmax(adjusted, fmin(1, *p_value * (count - rank)));
        *p_value = adjusted;
    }
}
