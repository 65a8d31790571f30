/* From the outcome of the tests to each series' status. */
#pragma once

#include "judge/hearing.h"
#include "judge/ruling.h"

/* Returns a Ruling for each series of the hearing; the caller frees them. */
Ruling *decide(const Hearing *hearing);
