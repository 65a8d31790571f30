/* The parts of a line of `go test -bench` that has a benchmark's name, its result, or both:
 *
 *     BenchmarkParse/small-8   	  500000	      2450 ns/op	      96 B/op
 *
 * Whatever a benchmark prints lands between the name and the result. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    double value;
    const char *unit; /* in the line, and not terminated */
    size_t unit_length;
} GoFigure;

/* Returns the benchmark's name, which the caller frees, or NULL. `*rest` gets what follows it.
 * `ended_in_tab` is about the space that was trimmed from the line. */
char *go_line_name(const char *line, bool ended_in_tab, const char **rest);

/* Fills `figures`, an array of GoFigure, if `text` is a count of iterations and then pairs of a
 * value and a unit. With `after_noise`, anything may come before the count. Reads at most one pair
 * more than a benchmark may have. */
bool go_line_figures(const char *text, bool after_noise, GArray *figures);
