/* GLib abandons its table of interned strings on purpose each time that it outgrows it, which
 * LeakSanitizer would report. Sanitized programs link this with --wrap=g_intern_string. */
#include <sanitizer/lsan_interface.h>

const char *glib_intern(const char *text) __asm__("__real_g_intern_string");
const char *intern_without_report(const char *text) __asm__("__wrap_g_intern_string");

const char *intern_without_report(const char *text)
{
    __lsan_disable();
    const char *interned = glib_intern(text);
    __lsan_enable();
    return interned;
}
