#include "judge/prepare.h"

#include "judge/hardware.h"
#include "judge/levels.h"
#include "judge/life.h"

static Series *prepare(Series *series, const Ledger *ledger)
{
    life_replay(series, ledger);
    hardware_convert(series);
    levels_find_steps(series, ledger);
    return series;
}

Series *prepare_for_candidate(const Ledger *ledger, const Run *candidate,
                              const Benchmark *benchmark, const Metric *metric)
{
    Series *series = series_new(ledger, ledger->run_count, candidate, benchmark, metric);
    life_set_reruns_aside(series, ledger);
    return prepare(series, ledger);
}

Series *prepare_up_to(const Ledger *ledger, size_t index, const Benchmark *benchmark,
                      const Metric *metric)
{
    return prepare(series_new(ledger, index + 1, ledger->runs[index], benchmark, metric), ledger);
}
