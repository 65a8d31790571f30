/* A run as it was measured, before any judging. */
#pragma once

#include "model/run.h"
#include "report/report.h"

/* Returns a row per benchmark, then the failures; as JSON, the run itself. The caller frees it. */
char *run_table_render(const Run *run, ReportFormat format, bool colour);
