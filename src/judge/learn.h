/* Learning a noise model from history. */
#pragma once

#include "judge/noise.h"

/* Fits the model to the newest runs of `count` series, and takes the runners' speed out of the
 * `steady` scores of their points. `run_count` is the ledger's. */
Noise *learn_noise(Series *const *series, size_t count, size_t run_count);
