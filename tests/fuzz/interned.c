/* GLib abandons its table of interned strings on purpose each time that it outgrows it, which
 * LeakSanitizer would report. Sanitized programs intern here instead: they link this file with
 * --wrap=g_intern_string and --wrap=g_intern_static_string. */
#include <glib.h>

enum { CHUNK_BYTES = 4096 };

const char *intern(const char *text) __asm__("__wrap_g_intern_string");
const char *intern_static(const char *text) __asm__("__wrap_g_intern_static_string");

const char *intern(const char *text)
{
    static GMutex mutex;
    static GStringChunk *strings;
    g_mutex_lock(&mutex);
    if (!strings)
        strings = g_string_chunk_new(CHUNK_BYTES);
    const char *interned = text ? g_string_chunk_insert_const(strings, text) : NULL;
    g_mutex_unlock(&mutex);
    return interned;
}

const char *intern_static(const char *text)
{
    return intern(text);
}
