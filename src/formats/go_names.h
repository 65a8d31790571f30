/* Go ends a benchmark's name with "-N" for the number of CPUs, unless that is 1. The number differs
 * between machines, so it has to go; but it cannot where -cpu asked for several, and a "-10" may
 * also be the end of a sub-benchmark's own name. Only all the names together can tell. */
#pragma once

#include <glib.h>

typedef struct GoNames GoNames;

GoNames *go_names_new(void);
void go_names_free(GoNames *names);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GoNames, go_names_free)

/* Notes a name as printed, and returns how many benchmarks there are so far, at the least. */
size_t go_names_add(GoNames *names, const char *printed);

/* Returns the name to keep, once all have been added. The caller frees it. */
char *go_names_resolve(const GoNames *names, const char *printed);
