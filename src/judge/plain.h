/* The series that are decided without statistics: those with too little history to test, and
 * those that repeat so exactly that the threshold is all they need. */
#pragma once

#include "judge/ruling.h"

/* Returns false if the series needs a test. */
bool plain_rule(const Series *series, Ruling *ruling);
