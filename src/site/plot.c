#include "site/plot.h"

#include <math.h>
#include <string.h>

#include "site/assets.h"
#include "site/markup.h"
#include "util/text.h"
#include "util/units.h"

/* In pixels. CHARACTER_WIDTH is generous, since the reader's font is unknown. */
enum { WIDTH = 560, MARGIN = 16, LEFT = 76, RIGHT = WIDTH - MARGIN, TOP = 64, BOTTOM = 244 };
enum {
    LINE_HEIGHT = 18,
    CHARACTER_WIDTH = 8,
    LEGEND_GAP = 14,
    LEGEND_ITEM_WIDTH = 30,
    LABEL_GAP = 8
};
enum { RUN_LABEL_WIDTH = 104, BARE_HEIGHT = BOTTOM + 48 };

enum { WANTED_STEPS = 4, LONGEST_LEGEND_LABEL = 40 };

double plot_column_width(const Plot *plot)
{
    return (double)(RIGHT - LEFT) / plot->board->run_count;
}

double plot_x(const Plot *plot, size_t run)
{
    return LEFT + (run + 0.5) * plot_column_width(plot);
}

double plot_y(const Plot *plot, double ms)
{
    double height = (ms - plot->low_ms) / (plot->high_ms - plot->low_ms);
    return BOTTOM - (BOTTOM - TOP) * (isfinite(height) ? CLAMP(height, 0, 1) : 0);
}

/* 1, 2 or 5 times a power of ten (Heckbert, "Nice numbers for graph labels", 1990). */
static double round_step(double span)
{
    double rough = span / WANTED_STEPS;
    double power = pow(10, floor(log10(rough)));
    double lead = rough / power;
    return power * (lead < 1.5 ? 1 : lead < 3 ? 2 : lead < 7 ? 5 : 10);
}

static void draw_time_axis(Plot *plot, double low_ms, double high_ms)
{
    if (!isnormal((high_ms - low_ms) * WANTED_STEPS)) {
        low_ms = 0;
        high_ms = 1;
    }
    double step = round_step(high_ms - low_ms);
    double first = floor(low_ms / step), last = ceil(high_ms / step);
    plot->low_ms = first * step;
    plot->high_ms = last * step;

    double size = 1;
    g_autofree char *unit = units_multiple(plot->high_ms, UNIT_MS, &size);
    int decimals = (int)CLAMP(-floor(log10(step / size) + 1e-9), 0, DBL_DIG);
    for (int i = 0; i <= last - first; i++) {
        double ms = (first + i) * step, y = plot_y(plot, ms);
        g_string_append_printf(plot->body,
                               "<path class=\"grid\" d=\"M%d %.1fH%d\"/>"
                               "<text class=\"tick end\" x=\"%d\" y=\"%.1f\" dy=\".35em\">"
                               "%.*f %s</text>\n",
                               LEFT, y, RIGHT, LEFT - LABEL_GAP, y, decimals, ms / size, unit);
    }
}

static void draw_run_label(Plot *plot, size_t run)
{
    double x = plot_x(plot, run);
    double text_x = MIN(x, WIDTH - RUN_LABEL_WIDTH / 2.0 + LABEL_GAP);
    g_autofree char *label = board_run_label(plot->board, run);
    markup_printf(plot->body,
                  "<path class=\"grid\" d=\"M%.1f %dv5\"/>"
                  "<text class=\"tick middle\" x=\"%.1f\" y=\"%d\">%s</text>\n",
                  x, BOTTOM, text_x, BOTTOM + LINE_HEIGHT, label);
    g_autofree char *date = board_run_date(plot->board, run);
    date[strcspn(date, " ")] = '\0';
    markup_printf(plot->body, "<text class=\"tick middle\" x=\"%.1f\" y=\"%d\">%s</text>\n", text_x,
                  BOTTOM + 2 * LINE_HEIGHT - 2, date);
}

/* Counted back from the newest run, which is the one that readers look for. */
static void draw_run_axis(Plot *plot)
{
    size_t run_count = plot->board->run_count;
    size_t stride = (size_t)ceil(RUN_LABEL_WIDTH / plot_column_width(plot));
    for (size_t run = (run_count - 1) % stride; run < run_count; run += stride)
        draw_run_label(plot, run);
}

Plot plot_begin(const Board *board, double low_ms, double high_ms)
{
    Plot plot = { .board = board,
                  .body = g_string_new(NULL),
                  .legend = g_string_new(NULL),
                  .height = BARE_HEIGHT };
    draw_time_axis(&plot, low_ms, high_ms);
    draw_run_axis(&plot);
    return plot;
}

/* Each line is one <text>, so its items follow each other however wide the font is. */
void plot_legend(Plot *plot, const char *glyph, const char *css_class, const char *label)
{
    g_autofree char *text = markup_label(label, LONGEST_LEGEND_LABEL);
    size_t width = LEGEND_ITEM_WIDTH + CHARACTER_WIDTH * text_width(text);
    if (width > plot->legend_room) {
        g_string_append(plot->legend, plot->legend->len > 0 ? "</text>\n" : "");
        g_string_append_printf(plot->legend, "<text x=\"%d\" y=\"%d\">", MARGIN - LEGEND_GAP,
                               plot->height + LABEL_GAP);
        plot->height += LINE_HEIGHT;
        plot->legend_room = RIGHT;
    }
    markup_printf(plot->legend,
                  "<tspan class=\"%s\" dx=\"%d\">%s</tspan><tspan dx=\"4\">%s</tspan>", css_class,
                  LEGEND_GAP, glyph, text);
    plot->legend_room -= MIN(width, plot->legend_room);
}

static char *document(const char *title, const char *caption, const char *body, int height)
{
    GString *out = g_string_new(NULL);
    markup_printf(out,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"benchgate-chart\" role=\"img\""
                  " width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\">\n"
                  "<title>%s</title>\n<desc>%s</desc>\n",
                  WIDTH, height, WIDTH, height, title, caption);
    g_string_append_printf(out, "<style>\n%s%s</style>\n", site_palette_css, site_chart_css);
    markup_printf(out,
                  "<rect class=\"paper\" width=\"100%%\" height=\"100%%\" rx=\"8\"/>\n"
                  "<text class=\"title\" x=\"%d\" y=\"26\">%s</text>\n"
                  "<text class=\"caption\" x=\"%d\" y=\"44\">%s</text>\n",
                  MARGIN, title, MARGIN, caption);
    g_string_append_printf(out, "%s</svg>\n", body);
    return g_string_free(out, FALSE);
}

char *plot_finish(Plot *plot, const char *title, const char *caption)
{
    g_autoptr(GString) body = g_steal_pointer(&plot->body);
    g_autoptr(GString) legend = g_steal_pointer(&plot->legend);
    if (legend->len > 0)
        g_string_append_printf(body, "%s</text>\n", legend->str);
    return document(title, caption, body->str, plot->height);
}

char *plot_empty(const char *title, const char *message)
{
    return document(title, message, "", TOP);
}
