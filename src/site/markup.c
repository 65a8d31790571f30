#include "site/markup.h"

#include <math.h>

#include "util/text.h"

enum { FIGURES = 6, LONGEST_NUMBER = 32, MOST_DECIMALS = 15 };

void markup_printf(GString *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(out, text);
}

char *markup_label(const char *text, size_t limit_bytes)
{
    g_autofree char *line = text_one_line(text);
    g_autoptr(GString) label = g_string_new(line);
    g_string_replace(label, "\uFFFE", " ", 0);
    g_string_replace(label, "\uFFFF", " ", 0);
    return text_shorten(label->str, limit_bytes);
}

/* Appends `scaled` / 10^decimals, without trailing zeros. */
static void append_decimal(GString *out, long long scaled, int decimals)
{
    for (; decimals > 0 && scaled % 10 == 0; decimals--)
        scaled /= 10;
    char text[LONGEST_NUMBER];
    char *end = text + sizeof text, *start = end;
    long long rest = llabs(scaled);
    for (int place = 0; rest > 0 || place <= decimals; place++, rest /= 10) {
        if (place > 0 && place == decimals)
            *--start = '.';
        *--start = (char)('0' + rest % 10);
    }
    if (scaled < 0)
        *--start = '-';
    g_string_append_len(out, start, end - start);
}

void markup_number(GString *out, double number)
{
    if (!isfinite(number)) {
        g_string_append(out, "null");
        return;
    }
    const double least_with_all_figures = pow(10, FIGURES - 1);
    double scaled = number;
    int decimals = 0;
    for (; scaled != 0 && fabs(scaled) < least_with_all_figures && decimals <= MOST_DECIMALS;
         decimals++)
        scaled *= 10;
    if (decimals > MOST_DECIMALS || fabs(scaled) > 0x1p53)
        g_string_append_printf(out, "%.*g", FIGURES, number);
    else
        append_decimal(out, llround(scaled), decimals);
}

void markup_path(GString *out, char command, double x, double y)
{
    g_string_append_c(out, command);
    append_decimal(out, llround(10 * x), 1);
    g_string_append_c(out, ' ');
    append_decimal(out, llround(10 * y), 1);
}
