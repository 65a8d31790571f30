/* One pairing in progress: which kind of round comes next, and what the rounds add up to. */
#pragma once

#include "measure/sampler.h"
#include "paired/paired.h"

typedef struct Trial Trial;

/* Nothing runs until the first round. Free the trial before the sampler that it played on. */
Trial *trial_new(const Pairing *pairing, const PairedOptions *options);
void trial_free(Trial *trial);

const char *trial_name(const Trial *trial);

/* Measures each side once, in turn or in a duet. A side that fails ends the trial. */
void trial_play_round(Trial *trial, Sampler *sampler);

/* The rounds of one kind that its results can draw on. */
unsigned trial_count_rounds(const Trial *trial);

/* How many tests could raise a false alarm that fails the commit; known after the first round. */
size_t trial_count_tests(const Trial *trial);

/* Judges the rounds so far, with this chance of a false alarm in each test, and chooses the next
 * round. Returns true when none is needed. */
bool trial_judge(Trial *trial, double alarm_rate);

/* Whether some undecided metric that can fail the commit is, so far, worse by its threshold. */
bool trial_looks_worse(const Trial *trial);

/* Whether a noisy metric has moved, by so little that luck in one build could be the cause. */
bool trial_found_small_change(const Trial *trial);

/* Moves its results, or its failure, into `verdict`. After this it can only be freed. */
void trial_conclude(Trial *trial, Verdict *verdict);
