#include "measure/sample.h"

void sample_clear(Sample *sample)
{
    g_clear_pointer(&sample->passes, benchmark_free);
    g_clear_pointer(&sample->results, run_free);
}

double sample_blocked_ms(const Sample *sample)
{
    return sample->wall_ms - sample->cpu_ms - sample->run_queue_ms;
}
