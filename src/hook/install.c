#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "hook/hook.h"
#include "util/error.h"
#include "util/file.h"
#include "util/platform.h"

#define MARK "# Installed by `benchgate init --hook`."
#define EARLIER_SUFFIX ".before-benchgate"
#define HOW_TO_BYPASS "Only a regression blocks a push, and 'git push --no-verify' skips the hook."

/* Its blanks are the program's quoted path and the options for `benchgate hook`. */
#define SCRIPT                                                                                     \
    "#!/bin/sh\n" MARK "\n"                                                                        \
    "# " HOW_TO_BYPASS "\n"                                                                        \
    "pushes=$(cat)\n"                                                                              \
    "feed() { [ -z \"$pushes\" ] || printf '%%s\\n' \"$pushes\"; }\n"                              \
    "\n"                                                                                           \
    "earlier=$0" EARLIER_SUFFIX "\n"                                                               \
    "if [ -x \"$earlier\" ]; then\n"                                                               \
    "    # Hook managers go by their own file name, so a shell script runs under its old one.\n"   \
    "    shell=$(sed -En '1s,^#! *(.*[/ ](ba|da)?sh( -[a-z]+)?)$,\\1,p' \"$earlier\")\n"           \
    "    if [ -n \"$shell\" ] && ! grep -q BASH_SOURCE \"$earlier\"; then\n"                       \
    "        feed | $shell -c \". \\\"\\$0" EARLIER_SUFFIX "\\\"\" \"$0\" \"$@\" || exit\n"        \
    "    else\n"                                                                                   \
    "        feed | \"$earlier\" \"$@\" || exit\n"                                                 \
    "    fi\n"                                                                                     \
    "fi\n"                                                                                         \
    "\n"                                                                                           \
    "program=$(command -v benchgate) || program=%s\n"                                              \
    "if [ ! -x \"$program\" ]; then\n"                                                             \
    "    echo 'benchgate is not installed, so this push is not checked' >&2\n"                     \
    "    exit 0\n"                                                                                 \
    "fi\n"                                                                                         \
    "feed | \"$program\" hook%s -- \"$@\"\n"                                                       \
    "[ $? -ne 1 ]\n"

enum { EXECUTABLE_MODE = 0755 };

static bool exists(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0;
}

static bool runs_benchgate(const char *path)
{
    g_autofree char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) &&
           (strstr(text, MARK) || strstr(text, "benchgate hook"));
}

static bool write_script(const char *path, const char *manifest, GError **error)
{
    g_autofree char *program = platform_program_path();
    g_autofree char *quoted_program = g_shell_quote(program ? program : "");
    g_autofree char *quoted_manifest = manifest ? g_shell_quote(manifest) : NULL;
    g_autofree char *options = g_strconcat(manifest ? " --manifest " : "", quoted_manifest, NULL);
    g_autofree char *script = g_strdup_printf(SCRIPT, quoted_program, options);
    return file_write_text(path, script, error) &&
           (chmod(path, EXECUTABLE_MODE) == 0 ||
            error_set_errno(error, "cannot make %s executable", path));
}

static bool set_aside(const char *path, const char *earlier, GError **error)
{
    if (exists(earlier))
        return error_set(error, "%s is not benchgate's hook, and %s is taken; remove one of them",
                         path, earlier);
    return rename(path, earlier) == 0 || error_set_errno(error, "cannot rename %s", path);
}

char *hook_install(const Git *git, const char *manifest, GError **error)
{
    g_autofree char *path = git_hook_path(git, "pre-push", error);
    if (!path)
        return NULL;
    if (runs_benchgate(path))
        return g_strdup_printf("%s runs benchgate already. " HOW_TO_BYPASS, path);

    g_autofree char *earlier = g_strconcat(path, EARLIER_SUFFIX, NULL);
    bool had_hook = exists(path);
    if (had_hook && !set_aside(path, earlier, error))
        return NULL;
    if (!write_script(path, manifest, error)) {
        if (had_hook)
            rename(earlier, path);
        return NULL;
    }
    return g_strdup_printf(
        "Installed %s.%s " HOW_TO_BYPASS, path,
        had_hook ? " Your own hook is now pre-push" EARLIER_SUFFIX ", and runs first." : "");
}
