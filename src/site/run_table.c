/* The table of runs, which tells in words what the charts mark. */
#include "site/events.h"
#include "site/links.h"
#include "site/markup.h"
#include "site/parts.h"
#include "util/units.h"

static void append_commit_cell(GString *out, const Page *page, size_t index)
{
    const Board *board = page->section->board;
    const Run *run = board_run(board, index);
    g_string_append(out, "<th scope=\"row\">");
    if (run->commit) {
        links_append_commit(out, page->repository_url, run->commit);
    } else {
        g_autofree char *label = board_run_label(board, index);
        g_string_append(out, label);
    }
    markup_printf(out, "%s %s", run->dirty ? "*" : "", run->subject ? run->subject : "");

    const char *previous = index > 0 ? board_run(board, index - 1)->commit : NULL;
    if (page->repository_url && run->commit && previous &&
        !run_same_commit(previous, run->commit)) {
        g_string_append(out, " <span class=\"subject\">Changes: ");
        links_append_range(out, page->repository_url, previous, run->commit);
        g_string_append(out, "</span>");
    }
    g_string_append(out, "</th>");
}

static void append_events_cell(GString *out, const GArray *events, size_t run)
{
    g_string_append(out, "<td>");
    for (guint i = 0; i < events->len; i++) {
        const Event *event = &g_array_index(events, Event, i);
        if (event->run != run)
            continue;
        const EventStyle *style = &event_styles[event->kind];
        g_autofree char *sentence = events_sentence(event);
        markup_printf(out, "<p><span class=\"%s\" aria-hidden=\"true\">%s</span> %s</p>",
                      style->name, style->glyph, sentence);
    }
    g_string_append(out, "</td>");
}

void run_table_rows(GString *out, const Page *page)
{
    const Section *section = page->section;
    for (size_t run = section->board->run_count; run-- > 0;) {
        g_autofree char *date = board_run_date(section->board, run);
        g_autofree char *total = units_format(section->total->points[run].ms, UNIT_MS);
        g_string_append(out, "<tr>");
        append_commit_cell(out, page, run);
        markup_printf(out, "<td>%s</td><td class=\"number\">%s</td>", date, total);
        append_events_cell(out, section->events, run);
        g_string_append(out, "</tr>\n");
    }
}
