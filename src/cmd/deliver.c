#include "cmd/deliver.h"

#include "github/publish.h"
#include "github/runner.h"

static void warn(const char *text)
{
    cmd_warn("%s", text);
    github_flag_warning(text);
}

void deliver_warnings(GPtrArray *warnings)
{
    for (guint i = 0; i < warnings->len; i++)
        warn(warnings->pdata[i]);
    g_ptr_array_set_size(warnings, 0);
}

void deliver_to_github(const GithubContext *github, const Verdict *verdict, bool post)
{
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    github_tell_runner(github, verdict, warnings);
    if (post)
        github_publish(github, verdict, warnings);
    deliver_warnings(warnings);
}

bool deliver_run(HistoryStore *store, const Run *run, bool once, bool push, GError **error)
{
    if (run->benchmarks->len == 0)
        return true;
    if (!(once ? history_record_once : history_record)(store, run, error))
        return false;
    g_autoptr(GError) trouble = NULL;
    if (push && !history_push(store, &trouble)) {
        g_prefix_error(&trouble, "the run is recorded here, and waits for the next push: ");
        warn(trouble->message);
        return github_keep_unpushed(run, error);
    }
    if (run->dirty)
        cmd_say("recorded the run here only, because the work tree has uncommitted changes");
    else
        cmd_say(push ? "recorded and pushed the run" : "recorded the run here");
    return true;
}
