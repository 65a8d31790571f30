#include "site/charts.h"

#include <math.h>

#include "site/events.h"
#include "site/markup.h"
#include "site/plot.h"
#include "site/stack.h"
#include "util/units.h"

#define TIMELINE_TITLE "Total time"
#define BREAKDOWN_TITLE "Time per pass"
#define NO_RUNS "No runs have been recorded yet"

/* The axis spans at least this share of the value, so that noise does not look like a cliff. */
#define LEAST_SPAN 0.1
#define FOOT_ROOM 0.1 /* of the span, kept clear for the marks at the foot */
#define BAR_SHARE_OF_COLUMN 0.8

enum { WIDEST_BAR = 56, FOOT_MARK_RISE = 6, LONGEST_HINT = 200 };

static Plot begin_timeline(const Board *board, const Total *total)
{
    double low = INFINITY, high = -INFINITY;
    for (size_t run = 0; run < board->run_count; run++) {
        low = fmin(low, total->points[run].ms);
        high = fmax(high, total->points[run].ms);
    }
    double padding = MAX(LEAST_SPAN * fabs(high) - (high - low), 0) / 2;
    double bottom = low - MAX(padding, FOOT_ROOM * (high - low));
    return plot_begin(board, low < 0 ? bottom : MAX(bottom, 0), high + padding);
}

static void draw_line(Plot *plot, const Total *total)
{
    g_string_append(plot->body, "<path class=\"line\" d=\"");
    bool drawing = false;
    for (size_t run = 0; run < plot->board->run_count; run++) {
        const TotalPoint *point = &total->points[run];
        if (isnan(point->ms))
            continue;
        markup_path(plot->body, drawing && !point->restarts ? 'L' : 'M', plot_x(plot, run),
                    plot_y(plot, point->ms));
        drawing = true;
    }
    g_string_append(plot->body, "\"/>\n");
}

static void draw_points(Plot *plot, const Total *total)
{
    double radius = CLAMP(plot_column_width(plot) / 4, 1.5, 3.5);
    for (size_t run = 0; run < plot->board->run_count; run++) {
        double ms = total->points[run].ms;
        if (isnan(ms))
            continue;
        g_autofree char *label = board_run_label(plot->board, run);
        g_autofree char *value = units_format(ms, UNIT_MS);
        markup_printf(plot->body,
                      "<circle class=\"series-0\" cx=\"%.1f\" cy=\"%.1f\" r=\"%.1f\">"
                      "<title>%s: %s</title></circle>\n",
                      plot_x(plot, run), plot_y(plot, ms), radius, label, value);
    }
}

static void draw_events(Plot *plot, const Total *total, const GArray *events)
{
    bool drawn[EVENT_KINDS] = { false };
    for (guint i = 0; i < events->len; i++) {
        const Event *event = &g_array_index(events, Event, i);
        const EventStyle *style = &event_styles[event->kind];
        double ms = total->points[event->run].ms;
        double y = style->on_line && !isnan(ms) ? plot_y(plot, ms)
                                                : plot_y(plot, plot->low_ms) - FOOT_MARK_RISE;
        g_autofree char *sentence = events_sentence(event);
        g_autofree char *hint = markup_label(sentence, LONGEST_HINT);
        markup_printf(plot->body,
                      "<text class=\"mark %s\" x=\"%.1f\" y=\"%.1f\">%s<title>%s</title></text>\n",
                      style->name, plot_x(plot, event->run), y, style->glyph, hint);
        drawn[event->kind] = true;
    }
    for (EventKind kind = 0; kind < EVENT_KINDS; kind++) {
        const EventStyle *style = &event_styles[kind];
        if (drawn[kind])
            plot_legend(plot, style->glyph, style->name, style->label);
    }
}

char *charts_timeline(const Board *board, const Total *total, const GArray *events)
{
    if (total->counted == 0)
        return plot_empty(TIMELINE_TITLE, board->run_count ? "No benchmark reports time" : NO_RUNS);
    Plot plot = begin_timeline(board, total);
    draw_line(&plot, total);
    draw_points(&plot, total);
    draw_events(&plot, total, events);
    return plot_finish(&plot, TIMELINE_TITLE, total->caption);
}

/* Draws a layer as one path of bars that stand on `floor_ms`, and raises that by their heights. */
static void draw_layer(Plot *plot, const Layer *layer, guint place, double *floor_ms)
{
    double half_width = MIN(BAR_SHARE_OF_COLUMN * plot_column_width(plot), WIDEST_BAR) / 2;
    g_autofree char *css_class = g_strdup_printf("series-%u", place);
    markup_printf(plot->body, "<path class=\"%s\" d=\"", css_class);
    for (size_t run = 0; run < plot->board->run_count; run++) {
        if (layer->ms[run] == 0)
            continue;
        double x = plot_x(plot, run), bottom = plot_y(plot, floor_ms[run]);
        floor_ms[run] += layer->ms[run];
        double top = plot_y(plot, floor_ms[run]);
        markup_path(plot->body, 'M', x - half_width, bottom);
        markup_path(plot->body, 'L', x - half_width, top);
        markup_path(plot->body, 'L', x + half_width, top);
        markup_path(plot->body, 'L', x + half_width, bottom);
    }
    g_autofree char *label = stack_layer_label(layer);
    g_autofree char *hint = markup_label(label, LONGEST_HINT);
    markup_printf(plot->body, "\"><title>%s</title></path>\n", hint);
    plot_legend(plot, "■", css_class, label);
}

char *charts_breakdown(const Board *board, const Total *total)
{
    if (total->layers->len == 0)
        return plot_empty(BREAKDOWN_TITLE,
                          board->run_count ? "No benchmark reports its passes" : NO_RUNS);
    Plot plot = plot_begin(board, 0, stack_tallest_ms(total->layers, board->run_count));
    g_autofree double *floor_ms = g_new0(double, board->run_count);
    for (guint i = 0; i < total->layers->len; i++)
        draw_layer(&plot, total->layers->pdata[i], i, floor_ms);
    return plot_finish(&plot, BREAKDOWN_TITLE, total->pass_caption);
}
