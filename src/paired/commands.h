/* Comparing bare command lines, with no repository or manifest. */
#pragma once

#include "paired/paired.h"

/* Pairs the first of the NULL-terminated `commands` with each of the others, in the current
 * folder. Each result is named by its candidate's command. */
Verdict *paired_compare_commands(const char *const *commands, const PairedOptions *options,
                                 GError **error);
