#include "github/runner.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "github/annotations.h"
#include "github/check.h"
#include "model/run_json.h"
#include "util/error.h"
#include "util/file.h"

enum { SUMMARY_BYTES = 1024 * 1024, ANNOTATIONS_PER_STEP = 10 };

/* The state of this process's two output streams. */
static struct {
    char *word; /* that ends the fence; NULL while there is none */
    bool on_stdout, on_stderr;
} fence;

static void print_fence_line(const char *before, const char *after)
{
    fflush(stdout);
    if (fence.on_stderr)
        fprintf(stderr, "%s%s%s\n", before, fence.word, after);
    if (fence.on_stdout)
        printf("%s%s%s\n", before, fence.word, after);
    fflush(stdout);
}

static void raise_fence(void)
{
    fence.word = g_uuid_string_random();
    print_fence_line("::stop-commands::", "");
}

void github_fence_open(ReportFormat stdout_format)
{
    if (!github_in_actions() || fence.word)
        return;
    struct stat out, err;
    bool known = fstat(STDOUT_FILENO, &out) == 0 && fstat(STDERR_FILENO, &err) == 0;
    bool into_file = known && S_ISREG(out.st_mode);
    bool one_stream = known && out.st_ino && out.st_ino == err.st_ino && out.st_dev == err.st_dev;
    fence.on_stdout =
        stdout_format == REPORT_TEXT || (stdout_format == REPORT_MARKDOWN && !into_file);
    fence.on_stderr = !(fence.on_stdout && one_stream);
    raise_fence();
}

void github_fence_close(void)
{
    if (fence.word)
        print_fence_line("::", "::");
    g_clear_pointer(&fence.word, g_free);
}

/* Prints workflow commands, stepping outside the fence for them. */
static void print_commands(const char *commands, FILE *stream)
{
    bool was_fenced = fence.word != NULL;
    github_fence_close();
    fputs(commands, stream);
    fflush(stream);
    if (was_fenced)
        raise_fence();
}

static const char in_message[] = "%\r\n", in_property[] = "%\r\n:,";

static void append_escaped(GString *out, const char *text, const char *special)
{
    for (; *text; text++) {
        if (strchr(special, *text))
            g_string_append_printf(out, "%%%02X", *text);
        else
            g_string_append_c(out, *text);
    }
}

static void append_annotation(GString *out, const Annotation *annotation)
{
    g_string_append(out, "::error ");
    if (annotation->path) {
        g_string_append(out, "file=");
        append_escaped(out, annotation->path, in_property);
        g_string_append_printf(out, ",line=%u,", annotation->line);
    }
    g_string_append(out, "title=");
    append_escaped(out, annotation->title, in_property);
    g_string_append(out, "::");
    append_escaped(out, annotation->message, in_message);
    g_string_append_c(out, '\n');
}

static void print_annotations(const GithubContext *context, const Verdict *verdict)
{
    g_autoptr(GPtrArray) annotations = annotations_of(verdict, ANNOTATIONS_PER_STEP);
    if (annotations->len == 0)
        return;
    g_autoptr(GString) commands = g_string_new(NULL);
    for (guint i = 0; i < annotations->len; i++)
        append_annotation(commands, annotations->pdata[i]);
    g_autofree char *text = github_redact(context, commands->str);
    print_commands(text, fence.on_stdout ? stdout : stderr);
}

void github_flag_warning(const char *text)
{
    if (!github_in_actions())
        return;
    g_autoptr(GString) command = g_string_new("::warning title=benchgate::");
    append_escaped(command, text, in_message);
    print_commands(g_string_append_c(command, '\n')->str, stderr);
}

static char *summary_text(const GithubContext *context, const Verdict *verdict, const char *path)
{
    /* The runner drops a whole summary that is too long, and this step may yet add to it. */
    struct stat so_far;
    off_t used = stat(path, &so_far) == 0 ? so_far.st_size : 0;
    ReportOptions options = { .limit_bytes = MAX((SUMMARY_BYTES - used) / 2, 1),
                              .run_url = context->run_url };
    g_autofree char *report = report_render(verdict, REPORT_MARKDOWN, &options);
    if (used + (off_t)strlen(report) >= SUMMARY_BYTES)
        return g_strdup("");
    return g_strconcat(used ? "\n" : "", report, NULL);
}

/* Every value is one line, so none needs a delimiter. */
static char *outputs_text(G_GNUC_UNUSED const GithubContext *context, const Verdict *verdict,
                          G_GNUC_UNUSED const char *path)
{
    g_autofree char *headline = report_headline(verdict);
    return g_strdup_printf(
        "verdict=%s\nconclusion=%s\nregressions=%zu\nimprovements=%zu\nheadline=%s\n",
        verdict_outcome(verdict) >= OUTCOME_FAIL ? "fail" : "pass", github_conclusion(verdict),
        verdict_count(verdict, STATUS_REGRESSED), verdict_count(verdict, STATUS_IMPROVED),
        headline);
}

static bool append_to_file(const char *path, const char *text, GError **error)
{
    FILE *file = fopen(path, "a");
    bool written = file && fputs(text, file) != EOF;
    bool closed = file && fclose(file) == 0;
    return (written && closed) || error_set_errno(error, "could not write to '%s'", path);
}

void github_tell_runner(const GithubContext *context, const Verdict *verdict, GPtrArray *warnings)
{
    static const struct {
        const char *variable;
        char *(*text)(const GithubContext *context, const Verdict *verdict, const char *path);
    } files[] = {
        { "GITHUB_STEP_SUMMARY", summary_text },
        { "GITHUB_OUTPUT", outputs_text },
    };
    if (!context->active)
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        const char *path = g_getenv(files[i].variable);
        if (!path || !*path)
            continue;
        g_autofree char *text = files[i].text(context, verdict, path);
        g_autofree char *redacted = github_redact(context, text);
        g_autoptr(GError) error = NULL;
        if (!append_to_file(path, redacted, &error))
            g_ptr_array_add(warnings, g_strdup(error->message));
    }
    print_annotations(context, verdict);
}

/* `history import` takes a run that does not name its testbed for another tool's. */
static char *history_of_one(const Run *run)
{
    Run named = *run;
    named.testbed = run_testbed(run);
    g_autoptr(GPtrArray) runs = g_ptr_array_new();
    g_autoptr(GPtrArray) acceptances = g_ptr_array_new();
    g_ptr_array_add(runs, &named);
    return history_to_json_text(&(History){ .runs = runs, .acceptances = acceptances });
}

bool github_keep_unpushed(const Run *run, GError **error)
{
    const char *temp = g_getenv("RUNNER_TEMP"), *outputs = g_getenv("GITHUB_OUTPUT");
    if (!github_in_actions() || !temp || !outputs)
        return true;
    /* No two jobs of a workflow run may upload under one name. */
    g_autofree char *name = g_uuid_string_random();
    g_autofree char *folder = g_build_filename(temp, "benchgate-unpushed", NULL);
    g_autofree char *path = g_strdup_printf("%s/%s.json", folder, name);
    g_autofree char *text = history_of_one(run);
    g_autofree char *lines =
        g_strdup_printf("unpushed=%s\nunpushed-artifact=benchgate-unpushed-%s\n", folder, name);
    return file_write_text(path, text, error) && append_to_file(outputs, lines, error);
}
