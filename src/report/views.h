/* Inside the report module: the two views for people, and the wording that they share. */
#pragma once

#include "report/report.h"
#include "report/table.h"

char *report_text(const Verdict *verdict, const ReportOptions *options);
char *report_markdown(const Verdict *verdict, const ReportOptions *options);

/* Returns users' text made safe for one view; the caller frees it. */
typedef char *(*Quote)(const char *text);

char *phrase_headline(const Verdict *verdict, Quote quote);
char *phrase_finding(const Finding *finding, Quote quote);

/* "sema +31 ms, parse +2 ms of +34 ms", unquoted; NULL without passes. */
char *phrase_passes(const Result *result);

/* What was compared, and where: "1a2b3c4d against 5e6f7a8b on linux-x86_64"; may be empty. */
char *phrase_subject(const Verdict *verdict, Quote quote);

/* Whether a result belongs among those that changed, rather than with the rest. */
bool result_is_news(const Result *result);

/* The results that are news, or the rest. `explained` adds each one's passes and note. */
Table *result_table(const Verdict *verdict, bool news, bool explained);
