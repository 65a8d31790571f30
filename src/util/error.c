#include "util/error.h"

#include <errno.h>

#define FORMAT_ARGUMENTS(text, format)                                                             \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    g_autofree char *text = g_strdup_vprintf(format, arguments);                                   \
    va_end(arguments)

bool error_set(GError **error, const char *format, ...)
{
    FORMAT_ARGUMENTS(message, format);
    g_set_error_literal(error, g_quark_from_static_string("benchgate"), 0, message);
    return false;
}

bool error_set_errno(GError **error, const char *format, ...)
{
    int cause = errno;
    FORMAT_ARGUMENTS(message, format);
    return error_set(error, "%s: %s", message, g_strerror(cause));
}

bool error_prefix(GError **error, const char *format, ...)
{
    FORMAT_ARGUMENTS(prefix, format);
    g_prefix_error_literal(error, prefix);
    return false;
}
