#include "site/links.h"

#include <string.h>

#include "site/markup.h"
#include "util/error.h"
#include "util/text.h"

enum { LONGEST_OTHER_REVISION = 14 };

static void strip_suffix(char *text, const char *suffix)
{
    while (g_str_has_suffix(text, suffix))
        text[strlen(text) - strlen(suffix)] = '\0';
}

char *links_repository_url(const char *url, GError **error)
{
    g_autoptr(GUri) uri = g_uri_parse(url, G_URI_FLAGS_ENCODED, NULL);
    const char *scheme = uri ? g_uri_get_scheme(uri) : "";
    const char *host = uri ? g_uri_get_host(uri) : NULL;
    if (!host || !*host || !(g_str_equal(scheme, "https") || g_str_equal(scheme, "http"))) {
        error_set(error, "it must be a web address, such as https://github.com/OWNER/NAME");
        return NULL;
    }
    g_autofree char *path = g_strdup(g_uri_get_path(uri));
    strip_suffix(path, "/");
    strip_suffix(path, ".git");
    return g_uri_join(G_URI_FLAGS_ENCODED, scheme, NULL, host, g_uri_get_port(uri), path, NULL,
                      NULL);
}

char *links_short_commit(const char *commit)
{
    g_autofree char *shown = text_short_commit(commit);
    return markup_label(shown, LONGEST_OTHER_REVISION);
}

static void append_link(GString *out, const char *repository_url, const char *path,
                        const char *text)
{
    if (repository_url)
        markup_printf(out, "<a class=\"commit\" href=\"%s/%s\">%s</a>", repository_url, path, text);
    else
        markup_printf(out, "<span class=\"commit\">%s</span>", text);
}

void links_append_commit(GString *out, const char *repository_url, const char *commit)
{
    g_autofree char *text = links_short_commit(commit);
    g_autoptr(GString) path = g_string_new("commit/");
    g_string_append_uri_escaped(path, commit, NULL, FALSE);
    append_link(out, repository_url, path->str, text);
}

void links_append_range(GString *out, const char *repository_url, const char *from, const char *to)
{
    if (!from) {
        links_append_commit(out, repository_url, to);
        return;
    }
    g_autofree char *start = links_short_commit(from);
    g_autofree char *end = links_short_commit(to);
    g_autofree char *text = g_strconcat(start, "..", end, NULL);
    g_autoptr(GString) path = g_string_new("compare/");
    g_string_append_uri_escaped(path, from, NULL, FALSE);
    g_string_append(path, "...");
    g_string_append_uri_escaped(path, to, NULL, FALSE);
    append_link(out, repository_url, path->str, text);
}
