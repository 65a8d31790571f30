/* One side of a trial: its workload, set up and warmed up when it is first needed. */
#pragma once

#include "measure/sampler.h"
#include "measure/tally.h"
#include "paired/paired.h"

typedef struct {
    Contender contender;
    Entry entry;        /* the contender's, with the options applied */
    Workload *workload; /* NULL before the first sample, and between those of a server */
    Tally *latest;      /* empty between samples */
    Tally *solos;       /* of every solo sample, for its passes */
    Failure *failure;   /* once it has one, it takes no more samples */

    /* Its `setup` leaves a server running. The two sides' servers would want the same port, so
     * each is started for one sample and then ended. */
    bool serves;
    bool wrote_files, reports_passes;
    double peak_bytes;
    double longest_ms;
} Entrant;

/* Its benchmark is called `name`, so that two different commands can be paired. */
void entrant_init(Entrant *entrant, const Contender *contender, const char *name,
                  const PairedOptions *options);
void entrant_clear(Entrant *entrant);

/* These leave `sample` empty, or return NULL, where the entrant has or gets a failure. */
void entrant_take(Entrant *entrant, Sampler *sampler, SampleFlags flags, Sample *sample);
GPtrArray *entrant_count_instructions(Entrant *entrant, Sampler *sampler);

/* Runs both entrants at once on `cpu`, `first` first, after each has taken a sample alone. A duet
 * that fails is nobody's failure: the sides may merely have been in each other's way. */
bool entrant_take_duet(Entrant entrants[SIDE_COUNT], Side first, int cpu, Sampler *sampler,
                       SampleFlags flags, Sample samples[SIDE_COUNT]);

/* Returns the Benchmarks that one sample makes, in an array that owns them. */
GPtrArray *entrant_benchmarks(Entrant *entrant, const Sample *sample);

/* The same, for all its solo samples together. Call it once. */
GPtrArray *entrant_totals(Entrant *entrant);
