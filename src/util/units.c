#include "util/units.h"

#include <math.h>
#include <string.h>

#include "util/error.h"

typedef struct {
    const char *name;
    double size;
} Multiple;

/* Each list runs from the smallest multiple up. */
static const Multiple times[] = {
    { "ps", 1e-9 }, { "ns", 1e-6 }, { "µs", 1e-3 }, { "ms", 1 }, { "s", 1e3 }, { 0 },
};
static const Multiple sizes[] = {
    { "B", 1 }, { "KiB", 0x1p10 }, { "MiB", 0x1p20 }, { "GiB", 0x1p30 }, { 0 },
};
static const Multiple counts[] = {
    { "", 1 }, { "k ", 1e3 }, { "M ", 1e6 }, { "G ", 1e9 }, { "T ", 1e12 }, { 0 },
};
static const Multiple durations[] = {
    { "", 1 }, { "ms", 1e-3 }, { "s", 1 }, { "m", 60 }, { "min", 60 }, { "h", 3600 }, { 0 },
};

static int decimals_for_three_figures(double value)
{
    if (value == 0)
        return 0;
    return (int)CLAMP(2 - floor(log10(fabs(value))), 0, 9);
}

char *units_multiple(double value, const char *unit, double *size)
{
    bool is_size = g_str_equal(unit, UNIT_BYTES) || g_str_has_prefix(unit, UNIT_BYTES "/");
    const Multiple *list = g_str_equal(unit, UNIT_MS) ? times : is_size ? sizes : counts;
    const Multiple *multiple = list;
    while (multiple[1].name && (value == 0 ? 1 : fabs(value)) >= multiple[1].size)
        multiple++;
    *size = multiple->size;
    const char *rest = list == counts ? unit : list == sizes ? unit + strlen(UNIT_BYTES) : "";
    return g_strchomp(g_strconcat(multiple->name, rest, NULL));
}

char *units_format(double value, const char *unit)
{
    if (!isfinite(value))
        return g_strdup("-");
    double size = 1;
    g_autofree char *name = units_multiple(value, unit, &size);
    bool whole_count = size == 1 && value == round(value) && !g_str_equal(unit, UNIT_MS);
    int decimals = whole_count ? 0 : decimals_for_three_figures(value / size);
    return g_strchomp(g_strdup_printf("%.*f %s", decimals, value / size, name));
}

char *units_format_change(double fraction)
{
    if (!isfinite(fraction))
        return g_strdup("-");
    double percent = round(1000 * fraction) / 10;
    if (percent == 0)
        return g_strdup("0.0%");
    return g_strdup_printf("%+.1f%%", percent);
}

/* Returns what follows the number at the start of `text`, or NULL without a finite number. */
static char *split_number(const char *text, double *number)
{
    char *end = NULL;
    *number = g_ascii_strtod(text, &end);
    return end > text && isfinite(*number) ? g_strstrip(g_strdup(end)) : NULL;
}

bool units_parse_percent(const char *text, double *fraction, GError **error)
{
    double percent = 0;
    g_autofree char *suffix = split_number(text, &percent);
    if (g_strcmp0(suffix, "%") != 0 || percent < 0)
        return error_set(error, "'%s' is not a percentage such as \"2%%\" or \"2.5%%\"", text);
    *fraction = percent / 100;
    return true;
}

bool units_parse_duration(const char *text, double *seconds, GError **error)
{
    double number = 0;
    g_autofree char *suffix = split_number(text, &number);
    for (const Multiple *multiple = durations; number > 0 && multiple->name; multiple++) {
        if (g_strcmp0(suffix, multiple->name) == 0) {
            *seconds = number * multiple->size;
            return true;
        }
    }
    return error_set(error, "'%s' is not a duration such as \"500ms\", \"30s\" or \"5m\"", text);
}
