#include <string.h>

#include "hook/hook.h"
#include "util/error.h"

/* The local side may be any expression, even one with spaces, such as `HEAD@{1 day ago}`. */
#define LINE_PATTERN "^.+ ([0-9a-f]{40,64}) (\\S+) ([0-9a-f]{40,64})$"
#define BRANCH_PREFIX "refs/heads/"

enum { LOCAL_ID = 1, REMOTE_REF, REMOTE_ID };

static void push_free(HookPush *push)
{
    g_free(push->branch);
    g_free(push->commit);
    g_free(push->replaced);
    g_free(push);
}

/* Git writes zeros for a side that does not exist. */
static bool is_absent(const char *id)
{
    return id[strspn(id, "0")] == '\0';
}

static gboolean pushes_commit(const void *push, const void *commit)
{
    return g_str_equal(((const HookPush *)push)->commit, commit);
}

static void add_push(GPtrArray *pushes, char **fields, const char *history_branch)
{
    if (is_absent(fields[LOCAL_ID]) || !g_str_has_prefix(fields[REMOTE_REF], BRANCH_PREFIX))
        return;
    const char *branch = fields[REMOTE_REF] + strlen(BRANCH_PREFIX);
    if (g_str_equal(branch, history_branch) ||
        g_ptr_array_find_with_equal_func(pushes, fields[LOCAL_ID], pushes_commit, NULL))
        return;
    HookPush *push = g_new(HookPush, 1);
    *push = (HookPush){
        .branch = g_strdup(branch),
        .commit = g_strdup(fields[LOCAL_ID]),
        .replaced = is_absent(fields[REMOTE_ID]) ? NULL : g_strdup(fields[REMOTE_ID]),
    };
    g_ptr_array_add(pushes, push);
}

GPtrArray *hook_parse_pushes(const char *input, const char *history_branch, GError **error)
{
    g_autoptr(GRegex) pattern = g_regex_new(LINE_PATTERN, G_REGEX_RAW, 0, NULL);
    g_autoptr(GPtrArray) pushes = g_ptr_array_new_with_free_func((GDestroyNotify)push_free);
    g_auto(GStrv) lines = g_strsplit(input, "\n", 0);
    for (unsigned i = 0; lines[i]; i++) {
        if (!*g_strstrip(lines[i]))
            continue;
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match(pattern, lines[i], 0, &match)) {
            error_set(error, "standard input:%u: expected LOCAL_REF LOCAL_ID REMOTE_REF REMOTE_ID",
                      i + 1);
            return NULL;
        }
        g_auto(GStrv) fields = g_match_info_fetch_all(match);
        add_push(pushes, fields, history_branch);
    }
    return g_steal_pointer(&pushes);
}
