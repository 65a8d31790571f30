#include "hook/hook.h"

#include "cmd/pairing.h"
#include "git/ancestry.h"
#include "git/remote.h"
#include "manifest/manifest.h"
#include "util/file.h"
#include "util/interrupt.h"
#include "util/limits.h"

static const GOptionEntry options[] = {
    OPTION_BUDGET, OPTION_FILTER, OPTION_MANIFEST, OPTION_CACHE_DIR, G_OPTION_ENTRY_NULL,
};

static char *base_of(const Git *git, const HookPush *push, GError **error)
{
    /* For a push to trunk itself, git has just been told where that is. */
    bool to_trunk = push->replaced && g_str_equal(push->branch, git_trunk(git));
    g_autofree char *trunk = to_trunk ? git_resolve(git, push->replaced, NULL) : NULL;
    if (!trunk)
        trunk = git_trunk_commit(git, error);
    return trunk ? git_merge_base(git, trunk, push->commit, error) : NULL;
}

/* Returns whether the push is slower. Trouble is left in `error`. */
static bool is_slower(const Git *git, const char *manifest_path, const HookPush *push,
                      GError **error)
{
    g_autofree char *base = base_of(git, push, error);
    if (!base || g_str_equal(base, push->commit))
        return false;
    cmd_say("comparing %s (%.8s) with its base on %s (%.8s); 'git push --no-verify' skips this",
            push->branch, push->commit, git_trunk(git), base);
    g_autoptr(Progress) progress = progress_new();
    RevisionSetup setup = cmd_revision_setup(git, manifest_path, progress);
    g_autoptr(Verdict) verdict = gate_compare_revisions(&setup, base, push->commit, error);
    progress_clear(progress);
    if (!verdict)
        return false;
    cmd_print_verdict(verdict, error);
    return verdict_count(verdict, STATUS_REGRESSED) > 0;
}

static ExitStatus check_pushes(const Git *git, const char *input, GError **error)
{
    /* One hooks folder may serve many repositories, most of them without benchmarks. */
    g_autofree char *manifest_path = cmd_manifest_path(git);
    if (!g_file_test(manifest_path, G_FILE_TEST_EXISTS))
        return EXIT_PASS;
    g_autoptr(Manifest) manifest = manifest_load(manifest_path, NULL);
    g_autoptr(GPtrArray) pushes =
        hook_parse_pushes(input, manifest ? manifest->branch : DEFAULT_BRANCH, error);
    if (!pushes)
        return EXIT_TROUBLE;

    for (guint i = 0; i < pushes->len; i++) {
        const HookPush *push = pushes->pdata[i];
        g_autoptr(GError) trouble = NULL;
        if (is_slower(git, manifest_path, push, &trouble)) {
            cmd_say("the push is stopped, because %s is slower. If that is intended, put\n"
                    "'Perf-Accept: NAME reason' in a commit message. To push anyway, use "
                    "'git push --no-verify'.",
                    push->branch);
            return EXIT_REGRESSION;
        }
        if (!interrupt_check(error))
            return EXIT_TROUBLE;
        if (trouble)
            cmd_warn("%s is pushed unchecked: %s", push->branch, trouble->message);
    }
    return EXIT_PASS;
}

static ExitStatus hook(char **arguments, GError **error)
{
    /* All of it, before any child can take some. */
    g_autofree char *input = file_read_text("-", LIMIT_FILE_BYTES, error);
    g_autoptr(Git) git = input ? git_open(NULL, error) : NULL;
    if (!git)
        return EXIT_TROUBLE;
    if (arguments[0])
        git_prefer_remote(git, arguments[0]);
    return check_pushes(git, input, error);
}

const Command cmd_hook = {
    .name = "hook",
    .arguments = "[REMOTE [URL]]",
    .summary = "Check a push for regressions; the pre-push hook runs this",
    .details = "Reads git's list of pushed refs from standard input, and compares each pushed\n"
               "commit with its merge base on the remote's trunk. Only a regression blocks the\n"
               "push. 'benchgate init --hook' installs the hook; 'git push --no-verify' skips it.",
    .examples = "benchgate hook --budget 20s origin < pushed-refs.txt",
    .options = options,
    .run = hook,
};
