#include "github/check.h"

#include "github/annotations.h"
#include "report/report.h"
#include "util/text.h"
#include "util/timestamp.h"

enum {
    SUMMARY_BYTES = 65535,
    ANNOTATIONS_PER_REQUEST = 50,
    TITLE_BYTES = 255,
    TESTBED_BYTES = 200,
    DESCRIPTION_BYTES = 140,
    LAST_THREE_BYTE_CHARACTER = 0xFFFF,
};

static const struct {
    const char *conclusion; /* of a check run */
    const char *state;      /* of a status, which has no neutral */
    const char *preface;    /* says what the state cannot */
} forms[] = {
    [OUTCOME_PASS] = { "success", "success", "" },
    [OUTCOME_INCONCLUSIVE] = { "neutral", "success", "Inconclusive. " },
    [OUTCOME_FAIL] = { "failure", "failure", "" },
    [OUTCOME_ERROR] = { "failure", "error", "" },
};

const char *github_conclusion(const Verdict *verdict)
{
    return forms[verdict_outcome(verdict)].conclusion;
}

/* One line in at most `limit_bytes`, without the four-byte characters that a status refuses. */
static char *label(const char *text, size_t limit_bytes)
{
    g_autofree char *line = text_one_line(text);
    g_autoptr(GString) narrow = g_string_new(NULL);
    for (const char *at = line; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        g_string_append_unichar(narrow, character > LAST_THREE_BYTE_CHARACTER ? '?' : character);
    }
    return text_shorten(narrow->str, limit_bytes);
}

static char *check_name(const Verdict *verdict)
{
    g_autofree char *testbed =
        label(verdict->testbed ? verdict->testbed : DEFAULT_TESTBED, TESTBED_BYTES);
    return g_strdup_printf("benchgate (%s)", testbed);
}

static json_t *check_annotations(const Verdict *verdict)
{
    json_t *array = json_array();
    g_autoptr(GPtrArray) annotations = annotations_of(verdict, ANNOTATIONS_PER_REQUEST);
    for (guint i = 0; i < annotations->len; i++) {
        const Annotation *note = annotations->pdata[i];
        if (!note->path)
            continue;
        json_array_append_new(
            array, json_pack("{so si si ss so so}", "path", json_text(note->path), "start_line",
                             note->line, "end_line", note->line, "annotation_level", "failure",
                             "title", json_text(note->title), "message", json_text(note->message)));
    }
    return array;
}

static json_t *check_output(const GithubContext *context, const Verdict *verdict)
{
    ReportOptions options = { .limit_bytes = SUMMARY_BYTES, .run_url = context->run_url };
    g_autofree char *summary = report_render(verdict, REPORT_MARKDOWN, &options);
    g_autofree char *headline = report_headline(verdict);
    g_autofree char *title = text_shorten(headline, TITLE_BYTES);
    return json_pack("{so so so}", "title", json_text(title), "summary", json_text(summary),
                     "annotations", check_annotations(verdict));
}

bool github_post_check_run(GithubClient *client, const GithubContext *context,
                           const Verdict *verdict, GError **error)
{
    g_autofree char *name = check_name(verdict);
    g_autofree char *identity = g_uuid_string_random();
    g_autofree char *now = timestamp_now();
    g_autoptr(json_t) body = json_pack("{so}", "output", check_output(context, verdict));
    json_put_text(body, "name", name);
    json_put_text(body, "head_sha", context->commit);
    json_put_text(body, "external_id", identity);
    json_put_text(body, "status", "completed");
    json_put_text(body, "conclusion", github_conclusion(verdict));
    json_put_text(body, "completed_at", now);
    json_put_text(body, "details_url", context->run_url);

    g_autofree char *escaped_name = g_uri_escape_string(name, NULL, false);
    g_autofree char *listing = g_strdup_printf("/commits/%s/check-runs?check_name=%s&filter=all",
                                               context->commit, escaped_name);
    GithubReceipt receipt = {
        .path = listing, .key = "check_runs", .identity = "external_id", .doubt_unnamed = true
    };
    g_autoptr(json_t) created = github_create(client, "/check-runs", body, &receipt, error);
    return created != NULL;
}

bool github_post_status(GithubClient *client, const GithubContext *context, const Verdict *verdict,
                        GError **error)
{
    Outcome outcome = verdict_outcome(verdict);
    g_autofree char *name = check_name(verdict);
    g_autofree char *headline = report_headline(verdict);
    g_autofree char *sentence = g_strconcat(forms[outcome].preface, headline, NULL);
    g_autofree char *description = label(sentence, DESCRIPTION_BYTES);
    g_autoptr(json_t) body = json_object();
    json_put_text(body, "state", forms[outcome].state);
    json_put_text(body, "context", name);
    json_put_text(body, "description", description);
    json_put_text(body, "target_url", context->run_url);

    /* A status replaces the last one of its name, so a repeat shows as one. */
    g_autofree char *path = g_strconcat("/statuses/", context->commit, NULL);
    g_autoptr(json_t) created = github_call(client, "POST", path, body, error);
    return created != NULL;
}
