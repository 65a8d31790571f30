/* The frame of a stand-alone SVG chart over a board's runs: title, axes and legend. */
#pragma once

#include "site/board.h"

typedef struct {
    const Board *board;
    GString *body, *legend;
    double low_ms, high_ms; /* the ends of the vertical axis */
    int height;
    size_t legend_room; /* the pixels left in the legend's last line */
} Plot;

/* Starts a chart whose vertical axis has round ticks and covers `low_ms` to `high_ms`. */
Plot plot_begin(const Board *board, double low_ms, double high_ms);

/* The centre of a run's column, the width of a column, and the height of a time. */
double plot_x(const Plot *plot, size_t run);
double plot_column_width(const Plot *plot);
double plot_y(const Plot *plot, double ms);

/* Adds an item to the legend, which wraps and makes the chart taller as it needs. */
void plot_legend(Plot *plot, const char *glyph, const char *css_class, const char *label);

/* Ends the chart, and returns its document; the caller frees it. */
char *plot_finish(Plot *plot, const char *title, const char *caption);

/* Returns a chart that has only a message where its data would be; the caller frees it. */
char *plot_empty(const char *title, const char *message);
