/* `benchgate init`: from nothing to a protected repository in one commit. */
#include <string.h>

#include "cmd/cmd.h"
#include "git/remote.h"
#include "hook/hook.h"
#include "init/starter.h"
#include "init/survey.h"
#include "init/workflows.h"
#include "util/error.h"
#include "util/file.h"

static gboolean wants_hook;
static char *action;

static const GOptionEntry options[] = {
    OPTION_FLAG("hook", &wants_hook, "Also install the pre-push hook"),
    OPTION_TEXT("action", &action, "ACTION",
                "OWNER/REPO@REF or ./PATH (default: the source of this build)"),
    OPTION_MANIFEST,
    G_OPTION_ENTRY_NULL,
};

typedef struct {
    const Git *git;
    const char *manifest; /* its path from the root */
    const Starter *starter;
    WorkflowSettings settings;
    GString *said; /* what has been done so far */
    bool wrote_manifest, wrote_gate;
} Setup;

static bool exists(const Setup *setup, const char *name)
{
    g_autofree char *path = g_build_filename(setup->git->root, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK);
}

static bool write_unless_present(const Setup *setup, const char *name, const char *text,
                                 GError **error)
{
    g_autofree char *path = g_build_filename(setup->git->root, name, NULL);
    bool present = exists(setup, name);
    if (!present && !file_write_text(path, text, error))
        return false;
    g_string_append_printf(setup->said, present ? "Kept %s as it is.\n" : "Wrote %s.\n", name);
    return true;
}

static bool write_manifest(Setup *setup, GError **error)
{
    g_autofree char *text = starter_manifest(setup->starter);
    setup->wrote_manifest = !exists(setup, setup->manifest);
    return write_unless_present(setup, setup->manifest, text, error);
}

static bool some_workflow_says(const Setup *setup, const char *pattern)
{
    g_autofree char *folder = g_build_filename(setup->git->root, WORKFLOW_FOLDER, NULL);
    return survey_finds(folder, 0, "*.y*ml", pattern);
}

static bool write_workflows(Setup *setup, GError **error)
{
    bool has_gate = exists(setup, GATE_WORKFLOW);
    if (!has_gate && some_workflow_says(setup, "^[^#\n]*(uses:.*/benchgate@|benchgate check)") &&
        !exists(setup, FORKS_WORKFLOW)) {
        g_string_append(setup->said, "Wrote no workflow, as one already runs benchgate.\n");
        return true;
    }
    setup->wrote_gate = !has_gate;
    /* A deployment replaces the whole site, so never compete with the repository's own. */
    setup->settings.pages = !some_workflow_says(setup, "uses:.*actions/deploy-pages");
    g_autofree char *gate = workflows_gate(&setup->settings);
    g_autofree char *forks = workflows_forks(&setup->settings);
    return write_unless_present(setup, GATE_WORKFLOW, gate, error) &&
           write_unless_present(setup, FORKS_WORKFLOW, forks, error);
}

static bool install_hook(const Setup *setup, GError **error)
{
    g_autofree char *said = hook_install(setup->git, setup->settings.manifest, error);
    if (said)
        g_string_append_printf(setup->said, "%s\n", g_strchomp(said));
    return said != NULL;
}

static void say_next_steps(const Setup *setup)
{
    GString *out = setup->said;
    if (!setup->wrote_manifest && !setup->wrote_gate)
        return;
    g_string_append(out, "\nNext:\n");
    if (setup->wrote_manifest)
        g_string_append_printf(
            out,
            "  - Add your own workloads to the manifest, and try it: benchgate run\n"
            "    For now it measures %s%s.\n",
            setup->starter->measures,
            setup->starter->guards ? "" : ",\n    which cannot fail a commit");
    if (setup->wrote_gate && g_str_equal(setup->settings.action, UNKNOWN_ACTION))
        g_string_append(
            out,
            "  - The workflows cannot run yet, as this benchgate was not built from a clone of a\n"
            "    GitHub repository. Push its source to one that you trust, delete the two\n"
            "    workflows, and run: benchgate init --action OWNER/REPO@REF\n");
    else if (setup->wrote_gate)
        g_string_append_printf(out,
                               "  - Review the workflows: they give a write token to the action\n"
                               "    %s\n",
                               setup->settings.action);
    g_string_append(out, "  - Commit the new files, and push.\n");
    if (setup->wrote_gate) {
        g_string_append_printf(
            out, "  - In the rules for '%s', require the check 'benchgate (ubuntu-24.04)'.\n",
            setup->settings.trunk);
        g_string_append(
            out, setup->settings.pages
                     ? "  - For the dashboard, set Settings > Pages > Source to GitHub Actions.\n"
                     : "  - For the dashboard, add to the workflow that builds your Pages site:\n"
                       "    benchgate site -o SITE/performance\n");
    }
    if (!wants_hook)
        g_string_append(out, "  - To hear of a slowdown before you push: benchgate init --hook\n");
}

static char *manifest_from_root(const Git *git, GError **error)
{
    g_autofree char *given = cmd_manifest_path(git);
    g_autofree char *path = g_canonicalize_filename(given, NULL);
    g_autofree char *root = g_strconcat(git->root, "/", NULL);
    if (g_str_has_prefix(path, root))
        return g_strdup(path + strlen(root));
    error_set(error, "the manifest must be inside the repository, and '%s' is not", path);
    return NULL;
}

static ExitStatus init(G_GNUC_UNUSED char **arguments, GError **error)
{
    g_autoptr(Git) git = git_open(NULL, error);
    g_autofree char *manifest = git ? manifest_from_root(git, error) : NULL;
    if (!manifest)
        return EXIT_TROUBLE;

    g_autoptr(GString) said = g_string_new(NULL);
    Setup setup = {
        .git = git, .manifest = manifest, .starter = starter_find(git->root), .said = said
    };
    setup.settings = (WorkflowSettings){
        .action = action ? action : workflows_default_action(),
        .trunk = git_trunk(git),
        .manifest = cmd_options.manifest ? manifest : NULL,
        .setup = setup.starter->setup,
    };
    bool done = workflows_accept(&setup.settings, error) && write_manifest(&setup, error) &&
                write_workflows(&setup, error) && (!wants_hook || install_hook(&setup, error));
    if (done)
        say_next_steps(&setup);
    return cmd_print(said->str, done ? error : NULL) && done ? EXIT_PASS : EXIT_TROUBLE;
}

const Command cmd_init = {
    .name = "init",
    .summary = "Write a starter manifest and the GitHub workflows",
    .details = "The manifest suits the benchmarks or the build system that it finds. Files\n"
               "that exist are left as they are.",
    .examples = "benchgate init\n"
                "benchgate init --hook\n"
                "benchgate init --action my-org/benchgate@v1",
    .options = options,
    .run = init,
};
