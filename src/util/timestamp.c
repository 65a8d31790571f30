#include "util/timestamp.h"

char *timestamp_from_unix(gint64 seconds)
{
    g_autoptr(GDateTime) moment = g_date_time_new_from_unix_utc(seconds);
    return moment ? g_date_time_format(moment, "%Y-%m-%dT%H:%M:%SZ") : NULL;
}

char *timestamp_now(void)
{
    return timestamp_from_unix(g_get_real_time() / G_USEC_PER_SEC);
}

char *timestamp_normalise(const char *text)
{
    g_autoptr(GTimeZone) utc = g_time_zone_new_utc();
    g_autoptr(GDateTime) moment = g_date_time_new_from_iso8601(text, utc);
    return moment ? timestamp_from_unix(g_date_time_to_unix(moment)) : NULL;
}
