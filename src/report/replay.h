/* Views of backtests. */
#pragma once

#include "report/report.h"

/* `replays` holds a Replay for each testbed. The caller frees the text. */
char *report_replays(const GPtrArray *replays, ReportFormat format, bool colour);
