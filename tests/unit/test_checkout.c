#include <signal.h>
#include <string.h>
#include <sys/wait.h>

#include "../support/repository.h"
#include "checkout/checkout.h"
#include "util/error.h"

#define TWO_COMMITS                                                                                \
    "cd work; echo one > a.c; echo out > .gitignore; commit one; echo two > a.c; commit two; cd "  \
    "..\n"
#define USER_STATE                                                                                 \
    "cd work; git hash-object .git/index .git/HEAD; git for-each-ref; git worktree list\n"         \
    "git --no-optional-locks status --porcelain --ignored"
#define COUNT_BUILDS "echo >> \"$HOME/builds\"; cat a.c >> out"

static bool build_by_shell(const char *root, void *script, GError **error)
{
    const char *argv[] = { "sh", "-ec", script, NULL };
    g_autoptr(SpawnResult) result =
        spawn_run(&(SpawnRequest){ .argv = argv, .directory = root }, error);
    return result->exit_code == 0 || error_set(error, "%s", result->messages->str);
}

/* Also sets $TREE for the assertions that follow. */
static Checkout *open_built(const Git *git, const char *revision, const char *script)
{
    CheckoutRecipe recipe = {
        .cache_dir = "cache", .build_key = script, .build = build_by_shell, .data = (void *)script
    };
    g_autoptr(GError) error = NULL;
    Checkout *checkout = checkout_open(git, revision, &recipe, &error);
    g_assert_no_error(error);
    g_setenv("TREE", checkout->root, true);
    return checkout;
}

static bool is_cached(const Git *git, const char *revision, const char *script)
{
    g_autoptr(Checkout) checkout = open_built(git, revision, script);
    g_assert_no_error(checkout->build_error);
    return checkout->cached;
}

static void test_builds_are_cached_by_commit_and_command(void)
{
    G_GNUC_UNUSED g_autoptr(Scratch) sandbox = enter_sandbox();
    g_autoptr(Git) git = open_after(TWO_COMMITS, "work");
    g_assert_false(is_cached(git, "one", COUNT_BUILDS));
    g_assert_false(is_cached(git, "two", COUNT_BUILDS));
    g_assert_false(is_cached(git, "one", "git describe --tags --dirty > out"));
    assert_prints("cat $TREE/out", "one");
    g_assert_true(is_cached(git, "one", COUNT_BUILDS));
    g_assert_true(is_cached(git, NULL, COUNT_BUILDS));
    assert_prints("cat $TREE/out; grep -c '' builds", "two\n2");
}

static void test_another_toolchain_builds_anew(void)
{
    g_autoptr(Scratch) sandbox = enter_sandbox();
    g_autoptr(Git) git =
        open_after(TWO_COMMITS "mkdir bin; echo 1 > bin/cc; chmod +x bin/cc", "work");
    g_autofree char *path = g_strconcat(sandbox->path, "/bin:", g_getenv("PATH"), NULL);
    g_setenv("PATH", path, true);
    g_assert_false(is_cached(git, "one", COUNT_BUILDS));
    assert_prints("echo 2.0 > bin/cc", "");
    g_assert_false(is_cached(git, "one", COUNT_BUILDS));
    g_setenv("CFLAGS", "-DANOTHER", true);
    g_assert_false(is_cached(git, "one", COUNT_BUILDS));
    g_assert_true(is_cached(git, "one", COUNT_BUILDS));
}

static void test_two_sides_of_one_commit_get_a_tree_each(void)
{
    G_GNUC_UNUSED g_autoptr(Scratch) sandbox = enter_sandbox();
    g_autoptr(Git) git = open_after(TWO_COMMITS, "work");
    g_autoptr(Checkout) baseline = open_built(git, "HEAD", COUNT_BUILDS);
    g_autoptr(Checkout) candidate = open_built(git, "HEAD", COUNT_BUILDS);
    g_assert_cmpstr(baseline->root, !=, candidate->root);
    g_assert_cmpuint(strlen(baseline->root), ==, strlen(candidate->root));
}

static void test_a_tree_is_reused_only_as_it_was_built(void)
{
    G_GNUC_UNUSED g_autoptr(Scratch) sandbox = enter_sandbox();
    g_autoptr(Git) git = open_after(TWO_COMMITS, "work");
    g_assert_false(is_cached(git, "one", COUNT_BUILDS));
    assert_prints("mkdir $TREE/new; touch $TREE/new/file $TREE/left", "");
    g_assert_true(is_cached(git, "one", COUNT_BUILDS));
    assert_prints("ls $TREE; echo changed > $TREE/out", "a.c\nout");
    g_assert_false(is_cached(git, "one", COUNT_BUILDS));
    assert_prints(
        "cat $TREE/out; mv cache moved; mkdir other; mv moved other; ln -s other/moved cache",
        "one");
    g_assert_false(is_cached(git, "one", COUNT_BUILDS));
}

static void test_a_failed_build_is_not_kept(void)
{
    G_GNUC_UNUSED g_autoptr(Scratch) sandbox = enter_sandbox();
    g_autoptr(Git) git = open_after(TWO_COMMITS, "work");
    Checkout *failed = open_built(git, "one", "test -e \"$HOME/fixed\"");
    g_assert_nonnull(failed->build_error);
    checkout_free(failed);
    assert_prints("test ! -e $TREE; touch fixed", "");
    g_assert_false(is_cached(git, "one", "test -e \"$HOME/fixed\""));
}

static void test_the_cache_keeps_the_eight_last_used(void)
{
    G_GNUC_UNUSED g_autoptr(Scratch) sandbox = enter_sandbox();
    g_autoptr(Git) git = open_after(TWO_COMMITS, "work");
    for (int i = 0; i < 12; i++) {
        g_autofree char *script = g_strdup_printf(": %d", i);
        g_assert_false(is_cached(git, "two", script));
        g_assert_cmpint(is_cached(git, "one", COUNT_BUILDS), ==, i > 0);
    }
    assert_prints("ls -d cache/*/*/tree | grep -c ''", "8");
}

static void test_snapshot_has_tracked_and_unignored_files(void)
{
    G_GNUC_UNUSED g_autoptr(Scratch) sandbox = enter_sandbox();
    g_autoptr(Git) git = open_after(
        TWO_COMMITS "cd work; touch gone; commit three; echo stashed > a.c; git stash -q; rm gone\n"
                    "echo staged > a.c; git add a.c; echo edited > a.c; touch new out",
        "work");
    g_autofree char *before = shell(USER_STATE);
    g_assert_false(is_cached(git, NULL, ":"));
    assert_prints("ls $TREE; cat $TREE/a.c", "a.c\nnew\nedited");
    g_assert_true(is_cached(git, NULL, ":"));
    assert_prints(USER_STATE, before);
}

static void test_a_sparse_checkout_gives_a_whole_tree(void)
{
    G_GNUC_UNUSED g_autoptr(Scratch) sandbox = enter_sandbox();
    g_autoptr(Git) git =
        open_after("cd work; mkdir near far; touch near/a far/b; commit one\n"
                   "git sparse-checkout set --sparse-index near; echo edited > near/a",
                   "work");
    g_assert_false(is_cached(git, NULL, ":"));
    assert_prints("cat $TREE/near/a $TREE/far/b", "edited");
}

static void test_incremental_only_where_dependencies_are_tracked(void)
{
    static const char tracking[] = COUNT_BUILDS "; touch .ninja_deps";
    static const char once_only[] = "mkdir made; " COUNT_BUILDS "; touch .ninja_deps";
    static const char *const cases[][3] = {
        { tracking, "echo b > work/a.c", "a\nb" },
        { COUNT_BUILDS, "echo b > work/a.c", "b" },
        { once_only, "echo b > work/a.c", "b" },
        { tracking, "touch work/added.c", "a" },
        { tracking, "echo flags >> work/.gitignore", "a" },
    };
    G_GNUC_UNUSED g_autoptr(Scratch) sandbox = enter_sandbox();
    g_autoptr(Git) git = open_after(TWO_COMMITS, "work");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_prints("rm -rf cache; echo a > work/a.c", "");
        g_assert_false(is_cached(git, NULL, cases[i][0]));
        assert_prints(cases[i][1], "");
        g_assert_false(is_cached(git, NULL, cases[i][0]));
        assert_prints("cat $TREE/out", cases[i][2]);
    }
}

static void test_submodules_come_along(void)
{
    static const char read_both[] = "cat lib/file lib/deep/file > out";
    G_GNUC_UNUSED g_autoptr(Scratch) sandbox = enter_sandbox();
    g_autoptr(Git) git = open_after(
        "git init -q deep; cd deep; echo deep > file; commit deep; cd ..\n"
        "git init -q lib; cd lib; git submodule -q add ../deep; echo old > file; commit old\n"
        "cd ../work; git submodule -q add ../lib; git submodule -q update --init --recursive\n"
        "commit one; echo edited > lib/deep/file; echo new > lib/file",
        "work");
    g_assert_false(is_cached(git, "one", read_both));
    assert_prints("cat $TREE/out", "old\ndeep");
    g_assert_false(is_cached(git, NULL, read_both));
    assert_prints("cat $TREE/out", "new\nedited");

    g_autoptr(Git) bare_of_them = open_after("rm -rf cache; git clone -q work clone", "clone");
    g_assert_false(is_cached(bare_of_them, "one", read_both));
    assert_prints("cat $TREE/out; ls -A clone/lib", "old\ndeep");
}

static void test_the_next_run_cleans_up_after_a_kill(void)
{
    G_GNUC_UNUSED g_autoptr(Scratch) sandbox = enter_sandbox();
    g_autoptr(Git) git = open_after(TWO_COMMITS "echo edited > work/a.c", "work");
    g_assert_false(is_cached(git, "one", COUNT_BUILDS));
    g_autofree char *before = shell(USER_STATE);
    pid_t child = fork();
    if (child == 0) {
        open_built(git, NULL, "touch half-built; kill -9 $PPID");
        _exit(0);
    }
    int status = 0;
    waitpid(child, &status, 0);
    g_assert_cmpint(WTERMSIG(status), ==, SIGKILL);
    assert_prints(USER_STATE, before);
    assert_prints("find cache -name half-built | grep -c ''", "1");
    g_assert_true(is_cached(git, "one", COUNT_BUILDS));
    assert_prints("find cache -name half-built", "");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/checkout/cached", test_builds_are_cached_by_commit_and_command);
    g_test_add_func("/checkout/toolchain", test_another_toolchain_builds_anew);
    g_test_add_func("/checkout/two-sides", test_two_sides_of_one_commit_get_a_tree_each);
    g_test_add_func("/checkout/as-built", test_a_tree_is_reused_only_as_it_was_built);
    g_test_add_func("/checkout/failed-build", test_a_failed_build_is_not_kept);
    g_test_add_func("/checkout/bounded", test_the_cache_keeps_the_eight_last_used);
    g_test_add_func("/checkout/snapshot", test_snapshot_has_tracked_and_unignored_files);
    g_test_add_func("/checkout/sparse", test_a_sparse_checkout_gives_a_whole_tree);
    g_test_add_func("/checkout/incremental", test_incremental_only_where_dependencies_are_tracked);
    g_test_add_func("/checkout/submodules", test_submodules_come_along);
    g_test_add_func("/checkout/kill", test_the_next_run_cleans_up_after_a_kill);
    return g_test_run();
}
