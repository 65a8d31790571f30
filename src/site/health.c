#include "site/health.h"

#include "site/markup.h"
#include "util/text.h"

#define BADGE_LABEL "performance"

enum { BADGE_CHARACTER_WIDTH = 6, BADGE_PADDING = 7 };

const char *const tone_names[] = { "quiet", "good", "warning", "bad" };

/* Each is dark enough for white text. */
static const char *const badge_colours[] = { "#6a737d", "#00795c", "#9a6700", "#c43e00" };

/* The benchmarks that are drifting, or else those with any other open slowdown. */
static guint count_slower(const Verdict *verdict, bool drift)
{
    g_autoptr(GHashTable) names = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < verdict->open->len; i++) {
        const Finding *finding = verdict->open->pdata[i];
        if ((finding->kind == FINDING_DRIFT) == drift)
            g_hash_table_add(names, (void *)finding->name);
    }
    return g_hash_table_size(names);
}

static Health counted(Tone tone, guint count, const char *noun, const char *predicate)
{
    return (Health){ tone, g_strdup_printf("%u %s%s", count, noun, text_plural(count)),
                     g_strdup_printf("%u benchmark%s %s", count, text_plural(count), predicate) };
}

static Health plain(Tone tone, const char *brief, const char *headline)
{
    return (Health){ tone, g_strdup(brief), g_strdup(headline) };
}

static Health assess(const Board *board)
{
    const Verdict *verdict = board->verdict;
    if (!verdict)
        return plain(TONE_QUIET, "no data", "No runs yet");
    guint regressed = count_slower(verdict, false), drifting = count_slower(verdict, true);
    if (regressed > 0)
        return counted(TONE_BAD, regressed, "regression", "regressed");
    if (verdict->failures->len > 0)
        return counted(TONE_BAD, verdict->failures->len, "error", "could not be measured");
    if (verdict_outcome(verdict) == OUTCOME_ERROR)
        return plain(TONE_BAD, "error", "The latest run measured nothing");
    if (drifting > 0)
        return counted(TONE_WARNING, drifting, "drift", "drifted");
    size_t fresh = verdict_count(verdict, STATUS_NEW);
    size_t judged = verdict_count(verdict, STATUS_UNCHANGED) +
                    verdict_count(verdict, STATUS_IMPROVED) +
                    verdict_count(verdict, STATUS_ACCEPTED);
    if (judged == 0 && verdict_outcome(verdict) == OUTCOME_INCONCLUSIVE)
        return plain(TONE_QUIET, "inconclusive", "Too little history to tell");
    if (judged == 0 && fresh > 0)
        return plain(TONE_QUIET, "no baseline", "No baseline yet");
    return plain(TONE_GOOD, "passing", "No open regressions");
}

Health *health_new(const Board *board)
{
    Health health = assess(board);
    return g_memdup2(&health, sizeof health);
}

void health_free(Health *health)
{
    if (!health)
        return;
    g_free(health->brief);
    g_free(health->headline);
    g_free(health);
}

static size_t badge_part_width(const char *text)
{
    return BADGE_CHARACTER_WIDTH * text_width(text) + 2 * BADGE_PADDING;
}

/* textLength keeps the words inside their box in any font. */
static void append_badge_part(GString *out, size_t x, const char *colour, const char *text)
{
    size_t width = badge_part_width(text);
    markup_printf(out,
                  "<rect x=\"%zu\" width=\"%zu\" height=\"20\" fill=\"%s\"/>"
                  "<text x=\"%zu\" y=\"14\" textLength=\"%zu\" fill=\"#fff\">%s</text>\n",
                  x, width, colour, x + BADGE_PADDING, width - 2 * BADGE_PADDING, text);
}

char *health_badge(const Health *health)
{
    size_t left = badge_part_width(BADGE_LABEL), width = left + badge_part_width(health->brief);
    GString *out = g_string_new(NULL);
    markup_printf(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" width=\"%zu\""
        " height=\"20\" font-family=\"Verdana,DejaVu Sans,sans-serif\" font-size=\"11\">\n"
        "<title>" BADGE_LABEL ": %s</title>\n"
        "<g style=\"clip-path:inset(0 round 3px)\">\n",
        width, health->brief);
    append_badge_part(out, 0, "#444c56", BADGE_LABEL);
    append_badge_part(out, left, badge_colours[health->tone], health->brief);
    return g_string_free(g_string_append(out, "</g>\n</svg>\n"), FALSE);
}
