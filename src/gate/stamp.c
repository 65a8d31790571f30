#include "gate/stamp.h"

#include "util/timestamp.h"

static bool in_ci(void)
{
    const char *ci = g_getenv("CI");
    return g_strcmp0(g_getenv("GITHUB_ACTIONS"), "true") == 0 ||
           (ci && *ci && !g_str_equal(ci, "false") && !g_str_equal(ci, "0"));
}

void gate_stamp_run(Run *run, const Git *git, const char *testbed)
{
    if (!run->timestamp)
        run->timestamp = timestamp_now();
    g_autofree char *own =
        g_strjoin("-", run_testbed(run), in_ci() ? NULL : g_get_host_name(), NULL);
    run->testbed = g_intern_string(testbed ? testbed : own);
    if (git)
        run->commit = git_resolve(git, "HEAD", NULL);
}
