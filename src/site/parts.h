/* The parts of a page. Each appends the HTML for one {{slot}} of website/templates/. */
#pragma once

#include "site/page.h"

/* summary.c: are we slower, where, and since which commit? */
void summary_headline(GString *out, const Page *page);
void summary_verdict(GString *out, const Page *page);
void summary_regressions(GString *out, const Page *page);
void summary_drift(GString *out, const Page *page);

/* benchmark_tables.c: one table for each metric, worst first. */
void benchmark_tables(GString *out, const Page *page);

/* run_table.c: a row for each run, newest first. */
void run_table_rows(GString *out, const Page *page);

/* chart_data.c: the numbers for the script, as website/scripts/data.js describes them. */
void chart_data(GString *out, const Page *page);

/* Appends a benchmark's name, as a link that opens its charts at `metric`. */
void benchmark_link(GString *out, const char *name, const char *metric);
