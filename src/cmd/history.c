#include "cmd/cmd.h"
#include "cmd/source.h"
#include "formats/formats.h"
#include "model/run_json.h"
#include "report/history_views.h"
#include "util/error.h"
#include "util/file.h"
#include "util/text.h"

static gboolean wants_all, wants_push;
static char *format;

static const GOptionEntry options[] = {
    OPTION_FLAG("all", &wants_all, "list, export: also the runs that retention has dropped"),
    OPTION_TEXT("format", &format, "FORMAT", "list: text, markdown or json; export: json or csv"),
    OPTION_FLAG("push", &wants_push, "import: also send the runs to the remote"),
    OPTION_TESTBED,
    OPTION_BETTER,
    OPTION_HISTORY,
    OPTION_MANIFEST,
    G_OPTION_ENTRY_NULL,
};

static Source *read_source(GError **error)
{
    return source_read(wants_all ? HISTORY_ALL : HISTORY_KEPT, error);
}

static bool list_runs(G_GNUC_UNUSED char **paths, GError **error)
{
    if (format && !cmd_parse_format("--format", format, NULL, error))
        return false;
    g_autoptr(Source) source = read_source(error);
    if (!source)
        return false;
    if (source->history->runs->len == 0)
        cmd_say("no runs are recorded yet; 'benchgate check --record' records one");
    g_autofree char *text = history_list_render(source->history, cmd_options.format, cmd_colour());
    return cmd_print(text, error);
}

static bool export_runs(G_GNUC_UNUSED char **paths, GError **error)
{
    bool as_csv = g_strcmp0(format, "csv") == 0;
    if (format && !as_csv && !g_str_equal(format, "json"))
        return error_set(error, "--format takes json or csv here, not '%s'", format);
    g_autoptr(Source) source = read_source(error);
    if (!source)
        return false;
    g_autofree char *text =
        as_csv ? history_csv_render(source->history) : history_to_json_text(source->history);
    return cmd_print(text, error);
}

/* The runs that benchgate records always name their testbed. */
static void mark_foreign_runs(History *history)
{
    for (guint i = 0; i < history->runs->len; i++) {
        Run *run = history->runs->pdata[i];
        run->imported |= !run->testbed;
    }
}

static void move_to_testbed(History *history, const char *testbed)
{
    for (guint i = 0; i < history->runs->len; i++)
        ((Run *)history->runs->pdata[i])->testbed = g_intern_string(testbed);
    for (guint i = 0; i < history->acceptances->len; i++) {
        Acceptance *acceptance = history->acceptances->pdata[i];
        g_free(acceptance->testbed);
        acceptance->testbed = g_strdup(testbed);
    }
}

/* All are read before any is stored, so that a bad file leaves the branch as it was. */
static GPtrArray *read_histories(char **paths, GError **error)
{
    g_autoptr(GPtrArray) histories = g_ptr_array_new_with_free_func((GDestroyNotify)history_free);
    for (; *paths; paths++) {
        History *history = formats_read_history(*paths, cmd_options.better, error);
        if (!history)
            return NULL;
        mark_foreign_runs(history);
        if (cmd_options.testbed)
            move_to_testbed(history, cmd_options.testbed);
        g_ptr_array_add(histories, history);
    }
    return g_steal_pointer(&histories);
}

static bool import_one(HistoryStore *store, const History *history, const char *path,
                       GError **error)
{
    size_t added = 0;
    if (!history_import(store, history, &added, error))
        return false;
    g_autoptr(GPtrArray) testbeds = history_testbeds(history);
    g_ptr_array_add(testbeds, NULL);
    g_autofree char *names = g_strjoinv(", ", (char **)testbeds->pdata);
    cmd_say("%s: imported %zu run%s%s%s; %zu already recorded", file_display_name(path), added,
            text_plural(added), *names ? " of " : "", names, history->runs->len - added);
    return true;
}

static bool import_runs(char **paths, GError **error)
{
    g_autoptr(GPtrArray) histories = read_histories(paths, error);
    g_autoptr(Source) source = histories ? source_open(NULL, NULL, error) : NULL;
    if (!source || !history_fetch(source->store, HISTORY_ALL, error))
        return false;
    for (guint i = 0; i < histories->len; i++)
        if (!import_one(source->store, histories->pdata[i], paths[i], error))
            return false;
    return source_share(source, wants_push, error);
}

static bool push_runs(G_GNUC_UNUSED char **paths, GError **error)
{
    g_autoptr(Source) source = source_open(NULL, NULL, error);
    return source && source_share(source, true, error);
}

typedef struct {
    const char *name;
    bool (*run)(char **paths, GError **error);
    bool takes_files, writes;
} Action;

static const Action actions[] = {
    { .name = "list", .run = list_runs },
    { .name = "export", .run = export_runs },
    { .name = "import", .run = import_runs, .takes_files = true, .writes = true },
    { .name = "push", .run = push_runs, .writes = true },
};

static const Action *find_action(const char *name, GError **error)
{
    const char *names[G_N_ELEMENTS(actions) + 1] = { 0 };
    for (size_t i = 0; name && i < G_N_ELEMENTS(actions); i++) {
        names[i] = actions[i].name;
        if (g_str_equal(name, names[i]))
            return &actions[i];
    }
    const char *closest = name ? text_closest(name, names) : NULL;
    if (closest)
        error_set(error, "unknown command 'history %s'; did you mean '%s'?", name, closest);
    else
        error_set(error,
                  "history takes list, export, import or push; see 'benchgate history --help'");
    return NULL;
}

static bool check_usage(const Action *action, char **paths, GError **error)
{
    if (action->takes_files && !paths[0])
        return error_set(error, "history %s needs a file to read", action->name);
    if (!action->takes_files && paths[0])
        return error_set(error, "unexpected argument '%s'; see 'benchgate history --help'",
                         paths[0]);
    if (action->writes && cmd_options.history)
        return error_set(error, "history %s changes the branch, and takes no --history",
                         action->name);
    if (!action->writes && wants_push)
        return error_set(error, "history %s only reads, and takes no --push", action->name);
    return true;
}

static ExitStatus history(char **arguments, GError **error)
{
    const Action *action = find_action(arguments[0], error);
    bool done =
        action && check_usage(action, arguments + 1, error) && action->run(arguments + 1, error);
    return done ? EXIT_PASS : EXIT_TROUBLE;
}

const Command cmd_history = {
    .name = "history",
    .arguments = "list | export | import FILE... | push",
    .summary = "List, export, import or push the recorded runs",
    .details = "list shows a line for each run and acceptance. export prints history.json, or\n"
               "CSV. import adds the runs of a history.json, or of github-action-benchmark's\n"
               "data.js, that the branch does not have yet. push sends what was recorded here.",
    .examples = "benchgate history list\n"
                "benchgate history export --all --format csv > history.csv\n"
                "benchgate history import --testbed linux-x86_64 --push data.js",
    .prints_data = true,
    .options = options,
    .run = history,
};
