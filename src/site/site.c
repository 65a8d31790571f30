#include "site/site.h"

#include <string.h>

#include "model/run_json.h"
#include "site/assets.h"
#include "site/charts.h"
#include "site/events.h"
#include "site/page.h"
#include "util/error.h"
#include "util/file.h"

#define FOLDER_CHARACTERS G_CSET_a_2_z G_CSET_DIGITS "-_."

enum { LONGEST_FOLDER_NAME = 64, FOLDER_HASH_LENGTH = 8 };

/* A testbed counts as in use while it has one of this many times their number of newest runs. */
enum { RECENT_RUNS_PER_TESTBED = 5 };

struct Site {
    const History *history;
    const char *path;
    GPtrArray *testbeds;
    const char *front; /* the testbed whose files are at the root */
    GThread *histories;
};

/* A name that is not plain gets a hash, so that no two share a folder on any file system. */
static char *folder_of(const Site *site, const char *testbed)
{
    if (site->testbeds->len == 1)
        return g_strdup("");
    g_autofree char *name = g_ascii_strdown(testbed, MIN(strlen(testbed), LONGEST_FOLDER_NAME));
    g_strcanon(name, FOLDER_CHARACTERS, '-');
    if (!g_ascii_isalnum(name[0]))
        name[0] = 'x'; /* site generators skip folders that start with '.' or '_' */
    if (g_str_equal(name, testbed))
        return g_strdup_printf("testbeds/%s/", name);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, testbed, -1);
    return g_strdup_printf("testbeds/%s-%.*s/", name, FOLDER_HASH_LENGTH, hash);
}

static Section *section_new(const Site *site, const char *testbed)
{
    Section *section = g_new(Section, 1);
    section->board = board_new(site->history, testbed);
    section->total = total_new(section->board);
    section->events = events_of_suite(section->board, section->total);
    section->health = health_new(section->board);
    section->folder = folder_of(site, testbed);
    return section;
}

static void section_free(Section *section)
{
    g_free(section->folder);
    health_free(section->health);
    g_array_unref(section->events);
    total_free(section->total);
    board_free(section->board);
    g_free(section);
}

/* The first by name of those in use, so that it does not change with the job that ended last. */
static const char *front_testbed(const History *history, guint testbed_count)
{
    const char *first = NULL;
    guint recent = MIN(history->runs->len, RECENT_RUNS_PER_TESTBED * testbed_count);
    for (guint i = history->runs->len - recent; i < history->runs->len; i++) {
        const char *testbed = run_testbed(history->runs->pdata[i]);
        if (!first || strcmp(testbed, first) < 0)
            first = testbed;
    }
    return first ? first : DEFAULT_TESTBED;
}

static bool write_file(const Site *site, const char *folder, const char *name, const char *text,
                       GError **error)
{
    g_autofree char *path = g_build_filename(site->path, folder, name, NULL);
    return file_write_text(path, text, error);
}

static bool write_views(const Site *site, const char *folder, const Page *page, GError **error)
{
    const Section *section = page->section;
    g_autofree char *timeline = charts_timeline(section->board, section->total, section->events);
    g_autofree char *breakdown = charts_breakdown(section->board, section->total);
    g_autofree char *badge = health_badge(section->health);
    g_autofree char *html = page_render(page);
    return write_file(site, folder, "timeline.svg", timeline, error) &&
           write_file(site, folder, "breakdown.svg", breakdown, error) &&
           write_file(site, folder, "badge.svg", badge, error) &&
           write_file(site, folder, "index.html", html, error);
}

/* Writes all but the history.json files. */
static bool write_sections(const Site *site, const char *repository_url, GError **error)
{
    g_autoptr(GPtrArray) sections = g_ptr_array_new_with_free_func((GDestroyNotify)section_free);
    for (guint i = 0; i < site->testbeds->len; i++)
        g_ptr_array_add(sections, section_new(site, site->testbeds->pdata[i]));

    bool written = write_file(site, "", "chart.min.js", site_chart_js, error) &&
                   write_file(site, "", "dashboard.js", site_dashboard_js, error);
    for (guint i = 0; written && i < sections->len; i++) {
        const Section *section = sections->pdata[i];
        Page page = { section, sections, .root = "", .repository_url = repository_url };
        if (section->board->testbed == site->front)
            written = write_views(site, "", &page, error);
        page.root = "../../";
        if (written && *section->folder)
            written = write_views(site, section->folder, &page, error);
    }
    return written;
}

/* A thread's body: returns a GError, or NULL. */
static void *write_histories(void *data)
{
    const Site *site = data;
    GError *error = NULL;
    for (guint i = 0; !error && i < site->testbeds->len; i++) {
        const char *testbed = site->testbeds->pdata[i];
        g_autoptr(History) shown = board_shown_history(site->history, testbed);
        g_autofree char *json = history_to_json_text(shown);
        g_autofree char *folder = folder_of(site, testbed);
        if (testbed == site->front)
            write_file(site, "", "history.json", json, &error);
        if (!error && *folder)
            write_file(site, folder, "history.json", json, &error);
    }
    return error;
}

Site *site_begin(const History *history, const char *path)
{
    Site *site = g_new(Site, 1);
    *site = (Site){ .history = history, .path = path, .testbeds = history_testbeds(history) };
    site->front = front_testbed(history, site->testbeds->len);
    if (site->testbeds->len == 0)
        g_ptr_array_add(site->testbeds, (void *)site->front);
    site->histories = g_thread_new("history.json", write_histories, site);
    return site;
}

bool site_finish(Site *site, const char *repository_url, GError **error)
{
    bool written = write_sections(site, repository_url, error);
    g_autoptr(GError) history_error = g_thread_join(site->histories);
    g_ptr_array_unref(site->testbeds);
    g_free(site);
    if (written && history_error)
        return error_set(error, "%s", history_error->message);
    return written;
}
