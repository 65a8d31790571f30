/* The numbers behind the interactive charts. Each benchmark has a <script> element of its own, so
 * that the browser parses only those that it is asked to draw. */
#include <math.h>

#include "site/events.h"
#include "site/markup.h"
#include "site/parts.h"
#include "site/stack.h"
#include "util/json.h"
#include "util/units.h"

/* Takes over `value`. No "<" is left, so no text can end the <script> element around it. */
static void append_json(GString *out, json_t *value)
{
    g_autoptr(json_t) owned = value;
    g_autofree char *text = json_to_text(owned, false);
    for (const char *at = g_strchomp(text); *at; at++) {
        if (*at == '<')
            g_string_append(out, "\\u003c");
        else
            g_string_append_c(out, *at);
    }
}

/* Appends `value` as an object that is left open for more members. */
static void open_object(GString *out, json_t *value)
{
    append_json(out, value);
    g_string_truncate(out, out->len - 1);
}

static void open_member(GString *out, const char *key)
{
    g_string_append_printf(out, ",\"%s\":", key);
}

static void append_numbers(GString *out, const char *key, const double *numbers, size_t count)
{
    open_member(out, key);
    g_string_append_c(out, '[');
    for (size_t i = 0; i < count; i++) {
        if (i > 0)
            g_string_append_c(out, ',');
        markup_number(out, numbers[i]);
    }
    g_string_append_c(out, ']');
}

/* The multiple of `unit` in which to show numbers up to `largest`. */
static json_t *scale_json(double largest, const char *unit)
{
    double size = 1;
    g_autofree char *label = units_multiple(largest, unit, &size);
    return json_pack("{so so sf}", "unit", json_text(unit), "label", json_text(label), "size",
                     size);
}

static double largest_of(const double *numbers, size_t count)
{
    double largest = 0;
    for (size_t i = 0; i < count; i++)
        largest = fmax(largest, fabs(numbers[i]));
    return largest;
}

static void open_track(GString *out, const char *metric, const char *unit, Direction direction,
                       const double *values, size_t count)
{
    open_object(out, json_pack("{so ss so}", "metric", json_text(metric), "better",
                               direction_names[direction], "scale",
                               scale_json(largest_of(values, count), unit)));
    append_numbers(out, "values", values, count);
}

static void append_track(GString *out, const Board *board, const Track *track)
{
    const Timeline *timeline = track->timeline;
    open_track(out, timeline->metric, timeline->unit, timeline->direction,
               board_values(board, track), board->run_count);
    append_numbers(out, "baseline", timeline->baseline + board->skipped, board->run_count);
    append_numbers(out, "low", timeline->low + board->skipped, board->run_count);
    append_numbers(out, "high", timeline->high + board->skipped, board->run_count);
    g_string_append_c(out, '}');
}

static void append_passes(GString *out, const GPtrArray *layers, size_t run_count)
{
    open_member(out, "passScale");
    append_json(out, scale_json(stack_tallest_ms(layers, run_count), UNIT_MS));
    open_member(out, "passes");
    g_string_append_c(out, '[');
    for (guint i = 0; i < layers->len; i++) {
        const Layer *layer = layers->pdata[i];
        g_autofree char *label = stack_layer_label(layer);
        g_string_append(out, i > 0 ? "," : "");
        open_object(out, json_pack("{so}", "label", json_text(label)));
        append_numbers(out, "values", layer->ms, run_count);
        g_string_append_c(out, '}');
    }
    g_string_append_c(out, ']');
}

static json_t *events_json(const GArray *events)
{
    json_t *array = json_array();
    for (guint i = 0; i < events->len; i++) {
        const Event *event = &g_array_index(events, Event, i);
        json_t *object =
            json_pack("{si ss}", "run", (int)event->run, "kind", event_styles[event->kind].name);
        json_put_text(object, "metric", event->metric);
        json_put_text(object, "text", event->text);
        json_array_append_new(array, object);
    }
    return array;
}

/* Opens a subject of charts, the suite or one benchmark, as far as the start of its tracks. */
static void open_subject(GString *out, const char *name, const GArray *events,
                         const GPtrArray *layers, size_t run_count)
{
    open_object(out, json_pack("{so so}", "name", json_text(name), "events", events_json(events)));
    append_passes(out, layers, run_count);
    open_member(out, "tracks");
    g_string_append_c(out, '[');
}

static void append_entry(GString *out, const Board *board, const Entry *entry)
{
    g_autoptr(GArray) events = events_of_entry(board, entry);
    g_autoptr(GPtrArray) layers = stack_layers(entry->runs, 1, board->run_count);
    g_string_append_printf(out, "<script type=\"application/json\" id=\"benchmark-data-%u\">",
                           entry->index);
    open_subject(out, entry->name, events, layers, board->run_count);
    for (guint i = 0; i < entry->tracks->len; i++) {
        g_string_append(out, i > 0 ? "," : "");
        append_track(out, board, entry->tracks->pdata[i]);
    }
    g_string_append(out, "]}</script>\n");
}

static void append_suite(GString *out, const Section *section)
{
    size_t run_count = section->board->run_count;
    g_autofree double *totals = g_new(double, run_count);
    for (size_t run = 0; run < run_count; run++)
        totals[run] = section->total->points[run].ms;
    open_subject(out, "Total", section->events, section->total->layers, run_count);
    if (section->total->counted > 0) {
        open_track(out, METRIC_TIME, UNIT_MS, DIRECTION_LOWER, totals, run_count);
        g_string_append_c(out, '}');
    }
    g_string_append(out, "]}");
}

static json_t *runs_json(const Board *board)
{
    json_t *array = json_array();
    for (size_t i = 0; i < board->run_count; i++) {
        const Run *run = board_run(board, i);
        g_autofree char *label = board_run_label(board, i);
        g_autofree char *date = board_run_date(board, i);
        json_t *object = json_pack("{so so}", "label", json_text(label), "date", json_text(date));
        json_put_text(object, "commit", run->commit);
        json_put_text(object, "subject", run->subject);
        json_put_text(object, "cpu", run->cpu);
        json_array_append_new(array, object);
    }
    return array;
}

static json_t *names_json(const Board *board)
{
    json_t *array = json_array();
    for (guint i = 0; i < board->entries->len; i++)
        json_array_append_new(array, json_text(((const Entry *)board->entries->pdata[i])->name));
    return array;
}

static json_t *event_styles_json(void)
{
    json_t *object = json_object();
    for (const EventStyle *style = event_styles; style < event_styles + EVENT_KINDS; style++)
        json_object_set_new(object, style->name,
                            json_pack("{ss ss sb}", "glyph", style->glyph, "label", style->label,
                                      "onLine", style->on_line));
    return object;
}

void chart_data(GString *out, const Page *page)
{
    const Board *board = page->section->board;
    g_string_append(out, "<script type=\"application/json\" id=\"board-data\">");
    json_t *object = json_pack("{so so so}", "runs", runs_json(board), "names", names_json(board),
                               "eventStyles", event_styles_json());
    json_put_text(object, "repository", page->repository_url);
    json_put_text(object, "caption", page->section->total->caption);
    json_put_text(object, "passCaption", page->section->total->pass_caption);
    open_object(out, object);
    open_member(out, "suite");
    append_suite(out, page->section);
    g_string_append(out, "}</script>\n");
    for (guint i = 0; i < board->entries->len; i++)
        append_entry(out, board, board->entries->pdata[i]);
}
