#include "gate/perf_accept.h"

#include <string.h>

#include "git/ancestry.h"
#include "util/text.h"

#define KEY "Perf-Accept:"
#define BLANKS " \t"

/* The length of the longest name of a benchmark that `text` starts with, as whole words. */
static size_t known_name_length(const Run *run, const char *text)
{
    size_t longest = 0;
    for (guint i = 0; i < run->benchmarks->len; i++) {
        const char *name = ((const Benchmark *)run->benchmarks->pdata[i])->name;
        size_t length = strlen(name);
        if (length > longest && strncmp(text, name, length) == 0 && strchr(BLANKS, text[length]))
            longest = length;
    }
    return longest;
}

/* Returns the name at the start of `text`, and points `rest` after it. */
static char *take_name(const Run *run, const char *text, const char **rest)
{
    const char *closing = *text && strchr("\"'`", *text) ? strchr(text + 1, *text) : NULL;
    if (closing) {
        *rest = closing + 1;
        return g_strndup(text + 1, closing - text - 1);
    }
    size_t length = known_name_length(run, text);
    if (length == 0) {
        length = strcspn(text, BLANKS);
        /* As in "Perf-Accept: parse: now checks types". */
        if (length > 0 && strchr(":,", text[length - 1]))
            length--;
    }
    *rest = text + length;
    return g_strndup(text, length);
}

static void note_if_unknown(const Run *run, const Acceptance *acceptance, GPtrArray *notes)
{
    g_autofree const char **names = g_new0(const char *, run->benchmarks->len + 1);
    for (guint i = 0; i < run->benchmarks->len; i++) {
        names[i] = ((const Benchmark *)run->benchmarks->pdata[i])->name;
        if (run->partial || acceptance_covers(acceptance, names[i]))
            return;
    }
    const char *closest = text_closest(acceptance->benchmark, names);
    g_autofree char *hint = closest ? g_strdup_printf("; did you mean '%s'?", closest) : NULL;
    g_ptr_array_add(notes, g_strdup_printf("A Perf-Accept line names '%s', which is no benchmark%s",
                                           acceptance->benchmark, hint ? hint : "."));
}

/* A squash repeats the lines of the commits that it folded. */
static bool is_repeat(const Run *run, const Acceptance *acceptance)
{
    for (guint i = 0; i < run->acceptances->len; i++) {
        const Acceptance *earlier = run->acceptances->pdata[i];
        if (g_strcmp0(earlier->benchmark, acceptance->benchmark) == 0 &&
            g_str_equal(earlier->reason, acceptance->reason))
            return true;
    }
    return false;
}

void perf_accept_read(Run *run, const char *commit, const char *author, const char *message,
                      GPtrArray *notes)
{
    g_auto(GStrv) lines = g_strsplit(message, "\n", 0);
    for (char **line = lines; *line; line++) {
        /* Squashes indent the messages they fold, or make a list of them. */
        const char *text = g_strchomp(*line) + strspn(*line, BLANKS "*-");
        if (g_ascii_strncasecmp(text, KEY, strlen(KEY)) != 0)
            continue;
        text += strlen(KEY);
        g_autoptr(Acceptance) acceptance = g_new0(Acceptance, 1);
        acceptance->benchmark = take_name(run, text + strspn(text, BLANKS), &text);
        acceptance->reason = g_strdup(text + strspn(text, BLANKS ":,"));
        acceptance->commit = g_strdup(commit);
        acceptance->author = g_strdup(author);
        acceptance->timestamp = g_strdup(run->timestamp);
        if (!*acceptance->benchmark || !*acceptance->reason) {
            g_ptr_array_add(notes, g_strdup("A Perf-Accept line was ignored: it needs the name of "
                                            "a benchmark and then a reason."));
        } else if (!is_repeat(run, acceptance)) {
            note_if_unknown(run, acceptance, notes);
            g_ptr_array_add(run->acceptances, g_steal_pointer(&acceptance));
        }
    }
}

char **perf_accept_read_range(Run *run, const Git *git, const char *base, const char *head,
                              GPtrArray *notes)
{
    g_autoptr(GPtrArray) commits = base ? git_commits_between(git, base, head, NULL) : NULL;
    if (!commits) {
        commits = g_ptr_array_new_with_free_func((GDestroyNotify)git_commit_free);
        GitCommit *only = git_read_commit(git, head, NULL);
        if (only)
            g_ptr_array_add(commits, only);
    }
    char **ids = g_new0(char *, commits->len + 1);
    for (guint i = 0; i < commits->len; i++) {
        const GitCommit *commit = commits->pdata[i];
        perf_accept_read(run, commit->id, commit->author, commit->message, notes);
        ids[commits->len - 1 - i] = g_strdup(commit->id);
    }
    return ids;
}
