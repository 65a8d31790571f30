#include "site/page.h"

#include <string.h>

#include "site/assets.h"
#include "site/markup.h"
#include "site/parts.h"
#include "util/text.h"

#define SLOT_START "{{"
#define SLOT_END "}}"

static void fill(GString *out, const char *template, const Page *page);

static void append_root(GString *out, const Page *page)
{
    g_string_append(out, page->root);
}

static void append_styles(GString *out, G_GNUC_UNUSED const Page *page)
{
    g_string_append(out, site_palette_css);
    g_string_append(out, site_page_css);
}

static const char *project_name(const Page *page)
{
    return strrchr(page->repository_url, '/') + 1;
}

static void append_title(GString *out, const Page *page)
{
    g_string_append(out, "Performance");
    if (page->repository_url)
        markup_printf(out, " of %s", project_name(page));
    if (page->sections->len > 1)
        markup_printf(out, " on %s", page->section->board->testbed);
}

static void append_project(GString *out, const Page *page)
{
    if (page->repository_url)
        markup_printf(out, "<a href=\"%s\">%s</a> <span aria-hidden=\"true\">/</span> ",
                      page->repository_url, project_name(page));
}

static void append_testbeds(GString *out, const Page *page)
{
    for (guint i = 0; i < page->sections->len; i++) {
        const Section *section = page->sections->pdata[i];
        if (section->board->run_count == 0)
            continue;
        markup_printf(out,
                      "<a href=\"%s%sindex.html\" aria-current=\"%s\">%s"
                      " <span class=\"status %s\">%s</span></a>\n",
                      page->root, section->folder, section == page->section ? "page" : "false",
                      section->board->testbed, tone_names[section->health->tone],
                      section->health->brief);
    }
}

static void append_static_charts(GString *out, const Page *page)
{
    const Total *total = page->section->total;
    markup_printf(out, "<img src=\"timeline.svg\" alt=\"Total time over commits. %s.\">\n",
                  total->caption);
    if (total->layers->len > 0)
        g_string_append(out, "<img src=\"breakdown.svg\" alt=\"Time per pass over commits.\">\n");
}

static void append_run_count(GString *out, const Page *page)
{
    size_t count = page->section->board->run_count;
    g_string_append_printf(out, "%zu run%s", count, text_plural(count));
}

static void append_content(GString *out, const Page *page)
{
    fill(out, page->section->board->run_count > 0 ? site_board_html : site_empty_html, page);
}

static void append_guide(GString *out, const Page *page)
{
    fill(out, site_guide_html, page);
}

static const struct {
    const char *name;
    void (*append)(GString *out, const Page *page);
} slots[] = {
    { "root", append_root },
    { "styles", append_styles },
    { "title", append_title },
    { "project", append_project },
    { "testbeds", append_testbeds },
    { "content", append_content },
    { "guide", append_guide },
    { "headline", summary_headline },
    { "verdict", summary_verdict },
    { "regressions", summary_regressions },
    { "drift", summary_drift },
    { "tables", benchmark_tables },
    { "static_charts", append_static_charts },
    { "run_count", append_run_count },
    { "runs", run_table_rows },
    { "data", chart_data },
};

static void fill_slot(GString *out, const char *name, const Page *page)
{
    for (size_t i = 0; i < G_N_ELEMENTS(slots); i++) {
        if (g_str_equal(slots[i].name, name)) {
            slots[i].append(out, page);
            return;
        }
    }
    g_error("the page has no slot named '%s'", name);
}

/* Only templates are searched for slots, never what fills them. */
static void fill(GString *out, const char *template, const Page *page)
{
    for (const char *start; (start = strstr(template, SLOT_START));) {
        g_string_append_len(out, template, start - template);
        start += strlen(SLOT_START);
        const char *end = strstr(start, SLOT_END);
        g_assert(end);
        g_autofree char *name = g_strndup(start, end - start);
        fill_slot(out, name, page);
        template = end + strlen(SLOT_END);
    }
    g_string_append(out, template);
}

char *page_render(const Page *page)
{
    GString *out = g_string_new(NULL);
    fill(out, site_page_html, page);
    return g_string_free(out, FALSE);
}
