/* Views of a finished verdict. Every returned string is the caller's to free. */
#pragma once

#include "model/verdict.h"

typedef enum { REPORT_TEXT, REPORT_MARKDOWN, REPORT_JSON } ReportFormat;

typedef struct {
    bool colour;         /* text: use terminal colours */
    size_t limit_bytes;  /* Markdown: leave out the least important rows to fit; 0 for no limit */
    const char *run_url; /* Markdown: a trusted link to the CI run, or NULL */
} ReportOptions;

char *report_render(const Verdict *verdict, ReportFormat format, const ReportOptions *options);

/* The verdict in one line of plain text: "parse is 12.0% slower". */
char *report_headline(const Verdict *verdict);

/* One result in one line of plain text, with its interval and passes. */
char *report_result_sentence(const Result *result);

/* One open finding in one line of plain text, with its commits. */
char *report_finding_sentence(const Finding *finding);

/* A failed benchmark, with its command and last output, in lines for a terminal. */
char *report_failure_text(const Failure *failure);
