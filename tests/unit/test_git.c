#include "../support/repository.h"
#include "git/ancestry.h"
#include "git/remote.h"

/* main: a b c merge, where `merge` brings in `side` from a; later: d, after merge. */
#define FORKED_HISTORY                                                                             \
    "cd work; commit a; git switch -qc topic; commit side; git switch -q main; commit b\n"         \
    "commit c; git merge -q --no-ff topic -m merge -m 'Perf-Accept: x why'; git tag merge\n"       \
    "git switch -qc later; commit d; git switch -q main; cd ..\n"
#define SHALLOW_CLONE "git clone -q --no-tags --depth=1 \"file://$PWD/work\" clone\n"

static char *id_of(const char *tag)
{
    g_autofree char *script = g_strconcat("git -C work rev-parse ", tag, NULL);
    return shell(script);
}

static void assert_subjects(GPtrArray *commits, const char *expected)
{
    g_autoptr(GString) subjects = g_string_new(NULL);
    for (guint i = 0; i < commits->len; i++)
        g_string_append_printf(subjects, "%s ", ((GitCommit *)commits->pdata[i])->subject);
    g_assert_cmpstr(g_strchomp(subjects->str), ==, expected);
    g_ptr_array_unref(commits);
}

static void test_shallow_commit_knows_its_parents(void)
{
    G_GNUC_UNUSED g_autoptr(Scratch) sandbox = enter_sandbox();
    g_autoptr(Git) git = open_after(FORKED_HISTORY SHALLOW_CLONE, "clone");
    g_autoptr(GitCommit) head = git_read_commit(git, "HEAD", NULL);
    g_autofree char *first = id_of("c");
    g_assert_cmpstr(head->message, ==, "merge\n\nPerf-Accept: x why\n");
    g_assert_cmpstr(head->author, ==, "Test Author <author@example.com>");
    g_assert_cmpuint(g_strv_length(head->parents), ==, 2);
    g_assert_cmpstr(head->parents[0], ==, first);

    g_assert_null(git_resolve(git, first, NULL));
    g_assert_true(git_fetch_commit(git, first, NULL));
    g_autofree char *fetched = git_resolve(git, first, NULL);
    g_assert_cmpstr(fetched, ==, first);
    g_assert_null(git_resolve(git, "--all", NULL));
    g_assert_null(git_resolve(git, "HEAD\nHEAD", NULL));
}

static void test_kinship_deepens_a_shallow_clone(void)
{
    G_GNUC_UNUSED g_autoptr(Scratch) sandbox = enter_sandbox();
    g_autoptr(Git) shallow = open_after(FORKED_HISTORY SHALLOW_CLONE, "clone");
    g_autoptr(Git) full = git_open("work", NULL);
    g_autofree char *oldest = id_of("--short=7 a"), *newer = id_of("c"), *later = id_of("d");
    const char *ids[] = { NULL, oldest, newer, later, "0123456789abcdef", "v1.0" };

    const Git *clones[] = { shallow, full };
    for (size_t i = 0; i < G_N_ELEMENTS(clones); i++) {
        g_autofree GitKinship *found = git_kinship(clones[i], "HEAD", ids, G_N_ELEMENTS(ids), NULL);
        g_assert_cmpint(found[0].relation, ==, GIT_UNKNOWN);
        g_assert_cmpint(found[1].relation, ==, GIT_ANCESTOR);
        g_assert_cmpint(found[2].relation, ==, GIT_ANCESTOR);
        g_assert_cmpuint(found[1].distance, >, found[2].distance);
        g_assert_cmpint(found[3].relation, ==, clones[i] == full ? GIT_NOT_ANCESTOR : GIT_ABSENT);
        g_assert_cmpint(found[4].relation, ==, GIT_ABSENT);
        g_assert_cmpint(found[5].relation, ==, GIT_UNKNOWN);
    }
}

static void test_deepening_is_bounded(void)
{
    G_GNUC_UNUSED g_autoptr(Scratch) sandbox = enter_sandbox();
    g_autoptr(Git) git = open_after(
        "for i in $(seq 2000); do\n"
        "  printf 'commit refs/heads/main\\ncommitter A <a@example.com> 1 +0000\\ndata 0\\n'\n"
        "done | git -C work fast-import --quiet\n" SHALLOW_CLONE,
        "clone");
    g_autofree char *far = id_of("main~1900"), *near = id_of("main~300");
    const char *ids[] = { far, near };
    g_autofree GitKinship *found = git_kinship(git, "HEAD", ids, G_N_ELEMENTS(ids), NULL);
    g_assert_cmpint(found[0].relation, ==, GIT_UNKNOWN);
    g_assert_cmpint(found[1].relation, ==, GIT_ANCESTOR);
    g_assert_cmpuint(found[1].distance, ==, 300);
}

static void test_ranges_are_whole_in_a_shallow_clone(void)
{
    G_GNUC_UNUSED g_autoptr(Scratch) sandbox = enter_sandbox();
    g_autoptr(Git) git = open_after(FORKED_HISTORY SHALLOW_CLONE, "clone");
    g_autofree char *root = id_of("a"), *base = id_of("c"), *side = id_of("side");
    assert_subjects(git_commits_between(git, base, "HEAD", NULL), "side merge");
    assert_subjects(git_first_parents(git, root, "HEAD", NULL), "b c merge");
    g_assert_null(git_first_parents(git, side, base, NULL));
    g_autofree char *common = git_merge_base(git, side, base, NULL);
    g_assert_cmpstr(common, ==, root);
}

static void test_trunk_is_the_remotes_default_branch(void)
{
    G_GNUC_UNUSED g_autoptr(Scratch) sandbox = enter_sandbox();
    g_autoptr(Git) git = open_after("cd work; commit a; git switch -qc stable; commit b; cd ..\n"
                                    "git clone -q --depth=1 -b main \"file://$PWD/work\" clone\n"
                                    "git -C clone remote rename origin upstream",
                                    "clone");
    g_assert_cmpstr(git_trunk(git), ==, "stable");
    g_autofree char *tip = git_trunk_commit(git, NULL), *expected = id_of("b");
    g_assert_cmpstr(tip, ==, expected);

    g_autoptr(Git) alone = open_after("git -C work branch -m main master", "work");
    g_assert_cmpstr(git_trunk(alone), ==, "master");
}

static void test_only_tracked_changes_are_dirty(void)
{
    G_GNUC_UNUSED g_autoptr(Scratch) sandbox = enter_sandbox();
    g_autoptr(Git) git = open_after("cd work; echo a > a; commit a; touch a results.json", "work");
    g_assert_false(git_is_dirty(git));
    assert_prints("echo b > work/a", "");
    g_assert_true(git_is_dirty(git));
}

static void test_web_url_has_no_credentials(void)
{
    static const char *const cases[][2] = {
        { "https://user:p@ss@example.com/o/r.git", "https://example.com/o/r" },
        { "http://example.com:8080/o/r/?token=x", "http://example.com:8080/o/r" },
        { "git@example.com:o/r.git", "https://example.com/o/r" },
        { "ssh://git@example.com:22/o/r", "https://example.com/o/r" },
        { "file:///srv/r.git", NULL },
        { "../r.git", NULL },
    };
    G_GNUC_UNUSED g_autoptr(Scratch) sandbox = enter_sandbox();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *script =
            g_strconcat("git -C work config remote.origin.url '", cases[i][0], "'", NULL);
        g_autoptr(Git) git = open_after(script, "work");
        g_autofree char *url = git_web_url(git);
        g_assert_cmpstr(url, ==, cases[i][1]);
    }
}

static void test_children_get_no_repository_variables(void)
{
    G_GNUC_UNUSED g_autoptr(Scratch) sandbox = enter_sandbox();
    g_autofree char *listed = shell("git rev-parse --local-env-vars | sed 's/$/=x/'\n"
                                    "echo GIT_CONFIG_VALUE_0=secret; echo GIT_EDITOR=vi");
    g_auto(GStrv) environment = git_clear_environment(g_strsplit(listed, "\n", 0));
    const char *expected[] = { "GIT_EDITOR=vi", NULL };
    g_assert_cmpstrv(environment, expected);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/git/shallow-commit-knows-its-parents", test_shallow_commit_knows_its_parents);
    g_test_add_func("/git/kinship-deepens", test_kinship_deepens_a_shallow_clone);
    g_test_add_func("/git/deepening-is-bounded", test_deepening_is_bounded);
    g_test_add_func("/git/ranges-are-whole", test_ranges_are_whole_in_a_shallow_clone);
    g_test_add_func("/git/trunk", test_trunk_is_the_remotes_default_branch);
    g_test_add_func("/git/dirty", test_only_tracked_changes_are_dirty);
    g_test_add_func("/git/web-url", test_web_url_has_no_credentials);
    g_test_add_func("/git/children", test_children_get_no_repository_variables);
    return g_test_run();
}
