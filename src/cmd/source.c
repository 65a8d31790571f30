#include "cmd/source.h"

#include "cmd/cmd.h"
#include "formats/formats.h"
#include "git/remote.h"
#include "manifest/manifest.h"
#include "util/error.h"

/* Sets `branch` to the manifest's, or leaves it where there is no manifest. */
static bool read_branch_key(const Git *git, const char **branch, GError **error)
{
    g_autofree char *path = cmd_manifest_path(git);
    if (!cmd_options.manifest && !g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    g_autoptr(Manifest) manifest = manifest_load(path, error);
    if (manifest)
        *branch = manifest->branch;
    return manifest != NULL;
}

Source *source_open(const Git *git, const char *branch, GError **error)
{
    g_autoptr(Source) source = g_new0(Source, 1);
    source->git = git;
    if (cmd_options.history)
        return g_steal_pointer(&source);
    if (!git)
        source->git = source->own_git = git_open(NULL, error);
    if (!source->git) {
        error_prefix(error, "the history is kept in a git repository, and none can be opened: ");
        return NULL;
    }
    if (!branch && !read_branch_key(source->git, &branch, error))
        return NULL;
    source->store = history_open(source->git, branch, error);
    return source->store ? g_steal_pointer(&source) : NULL;
}

static void print_warnings(const Source *source)
{
    g_auto(GStrv) warnings = source->store ? history_take_warnings(source->store) : NULL;
    for (char **warning = warnings; warnings && *warning; warning++)
        cmd_warn("%s", *warning);
}

bool source_load(Source *source, const char *testbed, HistoryReach reach, GError **error)
{
    g_clear_pointer(&source->history, history_free);
    g_clear_pointer(&source->file, history_free);
    if (!source->store) {
        source->file = formats_read_history(cmd_options.history, cmd_options.better, error);
        if (source->file)
            source->history = testbed ? history_of_testbed(source->file, testbed)
                                      : g_steal_pointer(&source->file);
    } else if (history_fetch(source->store, reach, error)) {
        source->history = history_load(source->store, testbed, reach, error);
    }
    print_warnings(source);
    return source->history != NULL;
}

static void explain_unknown_testbed(const Source *source, HistoryReach reach, GError **error)
{
    g_autoptr(History) stored =
        source->store ? history_load(source->store, NULL, reach, error) : NULL;
    if (*error)
        return;
    g_autoptr(GPtrArray) testbeds = history_testbeds(stored ? stored : source->file);
    g_ptr_array_add(testbeds, NULL);
    g_autofree char *names = g_strjoinv(", ", (char **)testbeds->pdata);
    error_set(error, "the history has no runs of the testbed '%s'%s%s", cmd_options.testbed,
              *names ? "; it has " : "", names);
}

Source *source_read(HistoryReach reach, GError **error)
{
    g_autoptr(Source) source = source_open(NULL, NULL, error);
    if (!source || !source_load(source, cmd_options.testbed, reach, error))
        return NULL;
    if (cmd_options.testbed && source->history->runs->len == 0) {
        explain_unknown_testbed(source, reach, error);
        return NULL;
    }
    return g_steal_pointer(&source);
}

bool source_share(const Source *source, bool push, GError **error)
{
    const char *remote = git_remote(source->git);
    if (push && !history_push(source->store, error))
        return error_prefix(error, "what is new waits in this clone: ");
    if (push)
        cmd_say("the history on %s is up to date", remote);
    else if (remote)
        cmd_say("stored in this clone; 'benchgate history push' sends it to %s", remote);
    return true;
}

void source_free(Source *source)
{
    if (!source)
        return;
    print_warnings(source);
    history_free(source->history);
    history_free(source->file);
    history_close(source->store);
    git_free(source->own_git);
    g_free(source);
}
