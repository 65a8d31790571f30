/* Holm's correction for testing many things at once (Holm 1979, Scand. J. Statist. 6). */
#pragma once

#include <stddef.h>

/* Replaces each p-value by its adjusted one. Rejecting all that are then at most alpha rejects
 * a true hypothesis with probability at most alpha, however the tests depend on each other. */
void holm_adjust(double *p_values, size_t count);
