/* Whether an alarm was foreshadowed by the runs before the candidate.
 *
 * A level takes a few runs to follow a step, and trails behind a drift. Where the last runs were
 * slow already, or climbing, a commit is guilty only if it is also slower than they were. */
#pragma once

#include "judge/hearing.h"

/* Sets `hearing->foreshadowed`, given what its contrast was made from. */
void climb_look_back(Hearing *hearing, const Reference *levels, const Trial *candidate);
