#include "init/workflows.h"

#include "init/template.h"
#include "util/error.h"

extern const char init_gate_yml[], init_pages_yml[], init_forks_yml[];

static const char checkout_step[] = "      - uses: actions/checkout@v7\n"
                                    "        with:\n"
                                    "          persist-credentials: false";

const char *workflows_default_action(void)
{
#ifdef BENCHGATE_ACTION /* see cmake/action.cmake */
    return BENCHGATE_ACTION;
#else
    return UNKNOWN_ACTION;
#endif
}

static bool matches(const char *pattern, const char *text)
{
    return g_regex_match_simple(pattern, text, G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0);
}

bool workflows_accept(const WorkflowSettings *settings, GError **error)
{
    if (!matches("^(\\./[\\w./-]*|[\\w-]+/[\\w./-]+@[\\w./-]+)$", settings->action))
        return error_set(error, "--action is '%s'; it must look like OWNER/REPO@REF or ./PATH",
                         settings->action);
    if (settings->manifest && matches("[[:cntrl:]$*?\\[]", settings->manifest))
        return error_set(error, "a workflow cannot name '%s'; choose a path without $, *, ? or [",
                         settings->manifest);
    return true;
}

/* A quoted YAML string for a branch filter, in which + and ! are operators. */
static char *branch_filter(const char *branch)
{
    GString *filter = g_string_new(branch);
    g_string_replace(filter, "+", "\\+", 0);
    g_string_replace(filter, "!", "\\!", 0);
    g_string_replace(filter, "'", "''", 0);
    return g_string_free(g_string_append_c(g_string_prepend_c(filter, '\''), '\''), FALSE);
}

static char *line_for(const char *start, const char *value)
{
    return value ? g_strconcat(start, value, NULL) : g_strdup("");
}

static char *fill(const char *text, const WorkflowSettings *settings)
{
    g_autofree char *trunk = branch_filter(settings->trunk);
    g_autofree char *quoted = settings->manifest ? g_shell_quote(settings->manifest) : NULL;
    g_autofree char *manifest = line_for("            --manifest=", quoted);
    g_autofree char *setup = line_for("      - run: ", settings->setup);
    const char *checkout = g_str_has_prefix(settings->action, "./") ? checkout_step : "";
    const char *pairs[] = {
        "ACTION",
        settings->action,
        "CHECKOUT_FOR_ACTION",
        checkout,
        "SETUP",
        setup,
        "TRUNK",
        trunk,
        "MANIFEST",
        manifest,
        NULL,
    };
    return template_fill(text, pairs);
}

char *workflows_gate(const WorkflowSettings *settings)
{
    g_autofree char *text = g_strconcat(init_gate_yml, settings->pages ? init_pages_yml : "", NULL);
    return fill(text, settings);
}

char *workflows_forks(const WorkflowSettings *settings)
{
    return fill(init_forks_yml, settings);
}
