#include "github/annotations.h"

#include "report/report.h"
#include "util/text.h"

/* Below the limits of both the check run and the runner. */
enum { TITLE_BYTES = 255, MESSAGE_BYTES = 4000 };

static void annotation_free(Annotation *annotation)
{
    g_free(annotation->title);
    g_free(annotation->message);
    g_free(annotation);
}

static Annotation *annotation_new(const Verdict *verdict, unsigned line, const char *what,
                                  const char *name, const char *message)
{
    g_autofree char *shown_name = text_one_line(name);
    g_autofree char *title = g_strconcat(what, ": ", shown_name, NULL);
    Annotation *annotation = g_new0(Annotation, 1);
    if (line > 0 && verdict->manifest && !g_path_is_absolute(verdict->manifest))
        annotation->path = verdict->manifest;
    annotation->line = line;
    annotation->title = text_shorten(title, TITLE_BYTES);
    annotation->message = text_shorten(message, MESSAGE_BYTES);
    return annotation;
}

GPtrArray *annotations_of(const Verdict *verdict, size_t limit)
{
    GPtrArray *annotations = g_ptr_array_new_with_free_func((GDestroyNotify)annotation_free);
    for (guint i = 0; i < verdict->failures->len && annotations->len < limit; i++) {
        const Failure *failure = verdict->failures->pdata[i];
        g_autofree char *text = report_failure_text(failure);
        g_ptr_array_add(annotations, annotation_new(verdict, failure->line, "Could not measure",
                                                    failure->name, g_strchomp(text)));
    }
    for (guint i = 0; i < verdict->results->len && annotations->len < limit; i++) {
        const Result *result = verdict->results->pdata[i];
        if (result->status != STATUS_REGRESSED || !result->gated)
            continue;
        g_autofree char *sentence = report_result_sentence(result);
        g_ptr_array_add(annotations,
                        annotation_new(verdict, result->line, "Regressed", result->name, sentence));
    }
    return annotations;
}
