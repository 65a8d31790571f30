/* A history's runs as a list for people, and as CSV for spreadsheets. The caller frees the text. */
#pragma once

#include "model/history.h"
#include "report/report.h"

/* One line for each run, oldest first, and then one for each acceptance. */
char *history_list_render(const History *history, ReportFormat format, bool colour);

/* One row for each metric and pass of each benchmark in each run. No cell is a formula. */
char *history_csv_render(const History *history);
