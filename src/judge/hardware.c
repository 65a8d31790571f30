#include "judge/hardware.h"

#include <math.h>

#include "judge/reading.h"
#include "stats/robust.h"

enum {
    NEARBY_RUNS = 5,  /* between runs further apart, the code has had time to change */
    RECENT_RUNS = 30, /* older runs no longer vouch for how their CPU model behaves */
};

const char *hardware_cpu(const Point *point)
{
    return point->benchmark->cpu ? point->benchmark->cpu : point->run->cpu;
}

static bool is_native(const Series *series, const Point *point)
{
    const char *cpu = hardware_cpu(point), *wanted = hardware_cpu(&series->now);
    return !cpu || !wanted || cpu == wanted;
}

/* Points with a regression or an acceptance between them count as very far apart. */
typedef struct {
    size_t distance;
    double difference; /* of its score from the nearest native point's */
} Neighbour;

static void find_neighbours(const Series *series, bool backward, Neighbour *neighbours)
{
    const Point *native = NULL;
    size_t distance = 0;
    for (size_t step = 0; step < series->count; step++) {
        size_t i = backward ? series->count - 1 - step : step;
        const Point *point = &series->points[i];
        bool crosses = step > 0 && series->points[backward ? i + 1 : i].starts_level;
        distance += crosses ? series->count + NEARBY_RUNS : 1;
        if (is_native(series, point)) {
            native = point;
            distance = 0;
        }
        if (native && distance < neighbours[i].distance)
            neighbours[i] = (Neighbour){ distance, point->score - native->score };
    }
}

static double offset_of(const Series *series, const Neighbour *neighbours, const char *cpu)
{
    size_t nearest = G_MAXSIZE, count = 0;
    for (size_t i = 0; i < series->count; i++)
        if (hardware_cpu(&series->points[i]) == cpu)
            nearest = MIN(nearest, neighbours[i].distance);
    g_autofree double *differences = g_new(double, series->count);
    for (size_t i = 0; i < series->count; i++)
        if (hardware_cpu(&series->points[i]) == cpu &&
            neighbours[i].distance < nearest + NEARBY_RUNS)
            differences[count++] = neighbours[i].difference;
    return robust_median(differences, count);
}

static void convert_points(Series *series)
{
    g_autofree Neighbour *neighbours = g_new(Neighbour, series->count);
    for (size_t i = 0; i < series->count; i++)
        neighbours[i] = (Neighbour){ G_MAXSIZE, 0 };
    find_neighbours(series, false, neighbours);
    find_neighbours(series, true, neighbours);

    g_autoptr(GHashTable) first_of_model = g_hash_table_new(NULL, NULL);
    for (Point *point = series->points; point < series->points + series->count; point++) {
        if (is_native(series, point))
            continue;
        const char *cpu = hardware_cpu(point);
        const Point *first = g_hash_table_lookup(first_of_model, cpu);
        point->offset = first ? first->offset : offset_of(series, neighbours, cpu);
        point->steady = point->score -= point->offset;
        g_hash_table_insert(first_of_model, (void *)cpu, point);
    }
}

static size_t count_native(const Series *series, size_t begin)
{
    size_t count = 0;
    for (size_t i = begin; i < series->count; i++)
        count += is_native(series, &series->points[i]);
    return count;
}

static void drop_foreign_reruns(Series *series)
{
    size_t kept = 0;
    for (size_t i = 0; i < series->rerun_count; i++)
        if (is_native(series, &series->reruns[i]))
            series->reruns[kept++] = series->reruns[i];
    series->rerun_count = kept;
}

void hardware_convert(Series *series)
{
    series->same_cpu = series->count;
    if (!reading_depends_on_machine(series->metric))
        return;
    drop_foreign_reruns(series);
    size_t native = count_native(series, 0);
    if (native == series->count)
        return;
    if (native == 0) {
        series->gap = GAP_CPU;
        return;
    }
    convert_points(series);
    series->same_cpu =
        MAX(count_native(series, series->count - MIN(series->count, RECENT_RUNS)), 1);
}
