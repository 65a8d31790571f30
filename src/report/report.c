#include "report/report.h"

#include "model/verdict_json.h"
#include "report/views.h"

static char *report_json(const Verdict *verdict, G_GNUC_UNUSED const ReportOptions *options)
{
    g_autoptr(json_t) object = verdict_to_json(verdict);
    g_autofree char *text = json_to_text(object, true);
    /* GitHub's runner obeys "##[command]" anywhere in a line, even inside a JSON string. */
    GString *inert = g_string_new(text);
    g_string_replace(inert, "##[", "##\\u005b", 0);
    return g_string_free(inert, FALSE);
}

char *report_render(const Verdict *verdict, ReportFormat format, const ReportOptions *options)
{
    static char *(*const views[])(const Verdict *, const ReportOptions *) = {
        [REPORT_TEXT] = report_text,
        [REPORT_MARKDOWN] = report_markdown,
        [REPORT_JSON] = report_json,
    };
    return views[format](verdict, options);
}
