/* Throwaway repositories for unit tests, set up by shell lines. */
#pragma once

#include <glib.h>
#include <unistd.h>

#include "git/git.h"
#include "util/scratch.h"
#include "util/spawn.h"

/* Runs `script` in the current folder and returns what it prints. `commit NAME` makes a commit
 * with that subject and tag. */
static inline char *shell(const char *script)
{
    g_autofree char *whole = g_strconcat(
        "commit() { git add -A; git commit -q --allow-empty -m \"$1\"; git tag \"$1\"; }\n", script,
        NULL);
    const char *argv[] = { "sh", "-ec", whole, NULL };
    g_autoptr(SpawnResult) result = spawn_run(&(SpawnRequest){ .argv = argv }, NULL);
    if (result->exit_code != 0)
        g_error("%s: %s", script, result->messages->str);
    return g_strdup(g_strchomp(result->output->str));
}

static inline void assert_prints(const char *script, const char *expected)
{
    g_autofree char *output = shell(script);
    g_assert_cmpstr(output, ==, expected);
}

/* Makes a scratch folder the current one and the home, with a new repository `work` in it. */
static inline Scratch *enter_sandbox(void)
{
    g_auto(GStrv) names = g_listenv();
    for (char **name = names; *name; name++)
        if (g_str_has_prefix(*name, "GIT") || g_str_has_prefix(*name, "XDG_"))
            g_unsetenv(*name);
    Scratch *scratch = scratch_new(NULL);
    g_assert_cmpint(chdir(scratch->path), ==, 0);
    g_setenv("HOME", scratch->path, true);
    g_setenv("GIT_CONFIG_NOSYSTEM", "1", true);
    assert_prints("git config --global user.name 'Test Author'\n"
                  "git config --global user.email author@example.com\n"
                  "git config --global protocol.file.allow always\n"
                  "git init -q -b main work",
                  "");
    return scratch;
}

/* Runs `script`, and opens the repository in `folder`. */
static inline Git *open_after(const char *script, const char *folder)
{
    g_free(shell(script));
    Git *git = git_open(folder, NULL);
    g_assert_nonnull(git);
    return git;
}
