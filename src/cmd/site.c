#include "site/site.h"
#include "cmd/cmd.h"
#include "cmd/source.h"
#include "git/remote.h"
#include "github/context.h"
#include "site/links.h"
#include "util/error.h"

static char *output_folder, *repository_url;

static const GOptionEntry options[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output_folder, "The folder to write into", "DIR" },
    OPTION_TEXT("repo-url", &repository_url, "URL",
                "Where commits link to (default: the remote's web address)"),
    OPTION_HISTORY,
    OPTION_TESTBED,
    OPTION_MANIFEST,
    G_OPTION_ENTRY_NULL,
};

static char *default_repository_url(void)
{
    g_autoptr(Git) git = git_open(NULL, NULL);
    g_autofree char *url = git ? git_web_url(git) : NULL;
    if (!url)
        url = github_repository_url();
    return url ? links_repository_url(url, NULL) : NULL;
}

static bool build_site(GError **error)
{
    if (!output_folder || !*output_folder)
        return error_set(error, "say where to write the dashboard, with -o DIR");
    g_autofree char *url = repository_url ? links_repository_url(repository_url, error) : NULL;
    if (repository_url && !url)
        return error_prefix(error, "--repo-url: ");

    g_autoptr(Source) source = source_read(HISTORY_KEPT, error);
    if (!source)
        return false;
    Site *site = site_begin(source->history, output_folder);
    if (!url)
        url = default_repository_url();
    if (!site_finish(site, url, error))
        return false;
    g_autofree char *page = g_build_filename(output_folder, "index.html", NULL);
    cmd_say("wrote the dashboard: %s", page);
    return true;
}

static ExitStatus run_site(G_GNUC_UNUSED char **arguments, GError **error)
{
    return build_site(error) ? EXIT_PASS : EXIT_TROUBLE;
}

const Command cmd_site = {
    .name = "site",
    .summary = "Build the dashboard, a static website",
    .details = "DIR gets index.html, history.json, timeline.svg, breakdown.svg and badge.svg,\n"
               "and with several testbeds a set for each under testbeds/. Other files in DIR are\n"
               "left alone. The page needs no server: open it in a browser.",
    .examples = "benchgate site -o public/performance\n"
                "benchgate site -o site --history history.json --repo-url https://github.com/o/r",
    .options = options,
    .run = run_site,
};
