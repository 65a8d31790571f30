#include "manifest/placeholders.h"

#include <string.h>

#include "util/error.h"
#include "util/text.h"

#define NAME_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z "_-"
#define UNQUOTED_CHARACTERS NAME_CHARACTERS G_CSET_DIGITS "./+"

static const char *const names[] = {
    "input", "output", "tmp", "scratch", "opt", "opt_number", NULL
};

/* Returns the word of a "{word}" at `at`, for the caller to free; or NULL. */
static char *braced_word(const char *text, const char *at)
{
    if (*at != '{' || (at > text && at[-1] == '$'))
        return NULL;
    size_t length = strspn(at + 1, NAME_CHARACTERS);
    return length > 0 && at[length + 1] == '}' ? g_strndup(at + 1, length) : NULL;
}

/* Returns the value of the placeholder at `at`, or NULL. */
static const char *value_at(const char *text, const char *at, const Placeholders *values)
{
    const char *const in_order[] = { values->input,   values->output, values->tmp,
                                     values->scratch, values->opt,    values->opt_number };
    g_autofree char *word = braced_word(text, at);
    for (size_t i = 0; word && names[i]; i++)
        if (g_str_equal(word, names[i]))
            return in_order[i];
    return NULL;
}

bool placeholders_has(const char *text, const char *name)
{
    for (const char *at = text; at && (at = strchr(at, '{')); at++) {
        g_autofree char *word = braced_word(text, at);
        if (g_strcmp0(word, name) == 0)
            return true;
    }
    return false;
}

char *placeholders_fill(const char *text, const Placeholders *values)
{
    GString *filled = g_string_new(NULL);
    for (const char *at = text; *at; at++) {
        const char *value = value_at(text, at, values);
        if (value) {
            g_string_append(filled, value);
            at = strchr(at, '}');
        } else {
            g_string_append_c(filled, *at);
        }
    }
    return g_string_free(filled, FALSE);
}

/* The quotes and brackets that are open at some point of a command are kept in a string,
 * innermost last. This is the innermost one, or NUL. */
static char innermost(const GString *open)
{
    return open->len > 0 ? open->str[open->len - 1] : '\0';
}

/* Reads one piece of the command as the shell would, updates `open`, and returns its length. */
static size_t step(const char *text, const char *at, GString *open)
{
    char inside = innermost(open);
    bool quoted = inside == '"' || inside == '\'';
    if (*at == (inside == '(' ? ')' : inside)) {
        g_string_truncate(open, open->len - 1);
    } else if (inside == '\'') {
        return 1;
    } else if (*at == '\\' && at[1]) {
        return 2;
    } else if (g_str_has_prefix(at, "$(")) {
        g_string_append_c(open, '(');
        return 2;
    } else if (*at == '`' || (!quoted && strchr("'\"(", *at))) {
        g_string_append_c(open, *at);
    } else if (!quoted && *at == '#' && (at == text || g_ascii_isspace(at[-1]))) {
        return strcspn(at, "\n");
    }
    return 1;
}

bool placeholders_check(const char *command, GError **error)
{
    g_autoptr(GString) open = g_string_new(NULL);
    for (const char *at = command; *at; at += step(command, at, open)) {
        /* Within quotes the braces may be awk's or Python's; after these signs, git's or curl's. */
        bool foreign = open->len > 0 || (at > command && strchr("@^%", at[-1]));
        g_autofree char *word = foreign ? NULL : braced_word(command, at);
        if (!word || g_strv_contains(names, word))
            continue;
        const char *closest = text_closest(word, names);
        if (closest)
            return error_set(error, "unknown placeholder {%s}; did you mean {%s}?", word, closest);
        return error_set(error,
                         "unknown placeholder {%s}; use {input}, {output}, {tmp}, {scratch}, {opt} "
                         "or {opt_number}, or quote it to pass it on as it is",
                         word);
    }
    return true;
}

static void append_quoted(GString *command, const char *value, char inside)
{
    if (*value && value[strspn(value, UNQUOTED_CHARACTERS)] == '\0') {
        g_string_append(command, value);
        return;
    }
    /* Step out of the surrounding quotes, and back in. */
    const char *quote = inside == '"' ? "\"" : inside == '\'' ? "'" : "";
    g_autofree char *quoted = g_shell_quote(value);
    g_string_append_printf(command, "%s%s%s", quote, quoted, quote);
}

char *placeholders_fill_command(const char *command, const Placeholders *values)
{
    GString *filled = g_string_new(NULL);
    g_autoptr(GString) open = g_string_new(NULL);
    for (const char *at = command; *at;) {
        const char *value = value_at(command, at, values);
        if (value) {
            append_quoted(filled, value, innermost(open));
            at = strchr(at, '}') + 1;
        } else {
            size_t length = step(command, at, open);
            g_string_append_len(filled, at, (gssize)length);
            at += length;
        }
    }
    return g_string_free(filled, FALSE);
}
