#include <glib/gstdio.h>
#include <unistd.h>

#include "paired/provenance.h"
#include "util/file.h"
#include "util/scratch.h"

typedef struct {
    const char *command, *build, *variable;
    Provenance expected;
} Case;

/* $TOP holds the scratch tree, the user's checkout, and programs that were installed in `bin`. */
static const Case cases[] = {
    { "out/app --fast", "make", NULL, PROVENANCE_OWN },
    { "cd out && ./app", "make", NULL, PROVENANCE_OWN },
    { "app", "make", "PATH=out", PROVENANCE_OWN },
    { "python3 -O data.txt", "make", NULL, PROVENANCE_OWN },
    { "cargo bench", "cargo build", NULL, PROVENANCE_OWN },
    { "$TOP/bin/node data.txt", "true && $TOP/bin/node build.js", NULL, PROVENANCE_OWN },
    { "python3 -m app", "pip install -r requirements.txt", NULL, PROVENANCE_OWN },
    { "app data.txt", "make", NULL, PROVENANCE_UNKNOWN },
    { "app data.txt", "make install PREFIX=$TOP", NULL, PROVENANCE_SHARED },
    { "python3 -m app", "pip install -e .", NULL, PROVENANCE_SHARED },
    { "$TOP/checkout/app", "make", NULL, PROVENANCE_SHARED },
    { "sh wrapper.sh", "make", NULL, PROVENANCE_SHARED },
    { "out/link", "make", NULL, PROVENANCE_SHARED },
    { "cd $TOP/checkout && make bench", "make", NULL, PROVENANCE_SHARED },
    { "out/app", "make", "LD_LIBRARY_PATH=/lib:$TOP/checkout/lib", PROVENANCE_SHARED },
};

static void create(const char *top, const char *name, const char *text, int mode)
{
    g_autofree char *path = g_build_filename(top, name, NULL);
    g_assert_true(file_write_text(path, text, NULL));
    g_assert_cmpint(g_chmod(path, mode), ==, 0);
}

static void lay_out(const char *top)
{
    static const char *const programs[] = { "tree/out/app", "checkout/app", "bin/app", "bin/node",
                                            "bin/python3" };
    for (size_t i = 0; i < G_N_ELEMENTS(programs); i++)
        create(top, programs[i], "code", 0755);
    create(top, "tree/data.txt", "text", 0644);
    create(top, "tree/wrapper.sh", "exec \"${TOP}/checkout/app\"\n", 0644);
    g_autofree char *link = g_build_filename(top, "tree/out/link", NULL);
    g_assert_cmpint(symlink("../../checkout/app", link), ==, 0);
    g_autofree char *bin = g_build_filename(top, "bin", NULL);
    g_setenv("TOP", top, true);
    g_setenv("PATH", bin, true);
}

static void test_commands_are_traced_to_their_tree(void)
{
    g_autoptr(Scratch) top = scratch_new(NULL);
    lay_out(top->path);
    g_autofree char *root = g_build_filename(top->path, "tree", NULL);
    g_autofree char *checkout = g_build_filename(top->path, "checkout", NULL);
    for (const Case *one = cases; one < cases + G_N_ELEMENTS(cases); one++) {
        g_test_message("%s, after %s", one->command, one->build);
        Entry entry = { .command = one->command, .env = (const char *[]){ one->variable, NULL } };
        Surroundings around = { root, root, checkout, one->build, G_MAXINT64 };
        g_assert_cmpint(provenance_of(&entry, &around), ==, one->expected);
    }
    Surroundings just_built = { root, root, checkout, "make", 0 };
    g_assert_cmpint(provenance_of(&(Entry){ .command = "app" }, &just_built), ==,
                    PROVENANCE_SHARED);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/provenance/commands-are-traced-to-their-tree",
                    test_commands_are_traced_to_their_tree);
    return g_test_run();
}
