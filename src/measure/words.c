#include "measure/words.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

/* Whether `command` has any syntax beyond words, quotes and backslashes. */
static bool has_shell_syntax(const char *command)
{
    char quote = '\0';
    for (const char *at = command; *at; at++) {
        if (*at == quote)
            quote = '\0';
        else if (quote == '\'')
            continue;
        else if (*at == '\\' && at[1])
            at++;
        else if (strchr(quote ? "$`" : "$`|&;<>()*?[#~\n", *at))
            return true;
        else if (!quote && (*at == '\'' || *at == '"'))
            quote = *at;
    }
    return false;
}

static bool is_shell_word(const char *program)
{
    static const char *const builtins[] = {
        "!",   ".",      ":",    "cd",   "command", "eval",  "exec",  "exit", "export", "read",
        "set", "source", "trap", "type", "ulimit",  "umask", "unset", "wait", NULL,
    };
    bool is_assignment = program[strcspn(program, "=/")] == '=';
    return is_assignment || g_strv_contains(builtins, program);
}

char **words_split(const char *command)
{
    g_auto(GStrv) words = NULL;
    if (has_shell_syntax(command) || !g_shell_parse_argv(command, NULL, &words, NULL) ||
        is_shell_word(words[0]))
        return NULL;
    return g_steal_pointer(&words);
}
