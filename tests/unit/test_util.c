#include <math.h>
#include <string.h>

#include "util/json.h"
#include "util/text.h"
#include "util/timestamp.h"
#include "util/units.h"

static void assert_taken(char *actual, const char *expected)
{
    g_assert_cmpstr(actual, ==, expected);
    g_free(actual);
}

static void test_values_get_three_figures_and_a_fitting_unit(void)
{
    assert_taken(units_format(1250, UNIT_MS), "1.25 s");
    assert_taken(units_format(0.0436, UNIT_MS), "43.6 µs");
    assert_taken(units_format(3.239e-7, UNIT_MS), "324 ps");
    assert_taken(units_format(0, UNIT_MS), "0 ms");
    assert_taken(units_format(512, UNIT_BYTES), "512 B");
    assert_taken(units_format(57116262, UNIT_BYTES), "54.5 MiB");
    assert_taken(units_format(3.376e9, "ops/s"), "3.38 G ops/s");
    assert_taken(units_format(4.63e8, "bytes/s"), "442 MiB/s");
    assert_taken(units_format(4, ""), "4");
    assert_taken(units_format(NAN, UNIT_MS), "-");
}

static void test_changes_are_signed_but_zero_is_not(void)
{
    assert_taken(units_format_change(0.0523), "+5.2%");
    assert_taken(units_format_change(-0.5), "-50.0%");
    assert_taken(units_format_change(-0.0001), "0.0%");
    assert_taken(units_format_change(11.5), "+1150.0%");
}

static void test_percentages_need_their_sign(void)
{
    double fraction = 0;
    g_assert_true(units_parse_percent("2.5 %", &fraction, NULL));
    g_assert_cmpfloat(fraction, ==, 0.025);
    const char *const refused[] = { "2", "2,5%", "-1%", "nan%", "%", "" };
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++)
        g_assert_false(units_parse_percent(refused[i], &fraction, NULL));
}

static void test_durations_default_to_seconds(void)
{
    double seconds = 0;
    g_assert_true(units_parse_duration("90", &seconds, NULL));
    g_assert_cmpfloat(seconds, ==, 90);
    g_assert_true(units_parse_duration("250ms", &seconds, NULL));
    g_assert_cmpfloat(seconds, ==, 0.25);
    g_assert_true(units_parse_duration("1.5 m", &seconds, NULL));
    g_assert_cmpfloat(seconds, ==, 90);
    g_assert_false(units_parse_duration("0s", &seconds, NULL));
    g_assert_false(units_parse_duration("3 days", &seconds, NULL));
}

static void test_shortening_never_splits_a_character(void)
{
    const char *text = "aé漢😀aé漢😀";
    for (size_t limit = 3; limit <= strlen(text); limit++) {
        g_autofree char *shown = text_shorten(text, limit);
        g_assert_cmpuint(strlen(shown), <=, limit);
        g_assert_true(g_utf8_validate(shown, -1, NULL));
    }
    assert_taken(text_shorten(text, 8), "aé…");
}

static void test_one_line_has_no_control_characters(void)
{
    assert_taken(text_one_line("a\r\nb\033[31m\u2028c\xff"), "a  b [31m c\uFFFD");
}

static void test_only_a_near_word_is_suggested(void)
{
    const char *const keys[] = { "warmup", "iterations", NULL };
    g_assert_cmpstr(text_closest("warmups", keys), ==, "warmup");
    g_assert_cmpstr(text_closest("Iteratoins", keys), ==, "iterations");
    g_assert_null(text_closest("colour", keys));
}

static void test_timestamps_become_utc(void)
{
    assert_taken(timestamp_normalise("2020-11-16T16:00:07-08:00"), "2020-11-17T00:00:07Z");
    g_assert_null(timestamp_normalise("yesterday"));
}

static bool collect(const json_t *item, G_GNUC_UNUSED size_t index, void *items,
                    G_GNUC_UNUSED GError **error)
{
    return json_array_append_new(items, json_deep_copy(item)) == 0;
}

/* Whatever one byte is changed to, streaming agrees with jansson on the whole text. */
static void test_streaming_agrees_with_plain_parsing(void)
{
    const char sound[] = " {\"a\": 1, \"runs\" : [ 2,{\"b\":[true]} , \"x\"],\n\"c\":null } ";
    const char replacements[] = " ,:[]{}\"1x";
    for (size_t at = 0; at < strlen(sound); at++) {
        for (const char *replacement = replacements; *replacement; replacement++) {
            g_autofree char *text = g_strdup(sound);
            text[at] = *replacement;
            g_autoptr(json_t) items = json_array();
            g_autoptr(json_t) plain = json_parse(text, strlen(text), "t", NULL);
            g_autoptr(json_t) streamed =
                json_parse_streaming(text, "t", "runs", collect, items, NULL);
            json_array_extend(json_object_get(streamed, "runs"), items);
            g_assert_true(plain ? json_equal(plain, streamed) : !streamed);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/units/values", test_values_get_three_figures_and_a_fitting_unit);
    g_test_add_func("/units/changes", test_changes_are_signed_but_zero_is_not);
    g_test_add_func("/units/percentages", test_percentages_need_their_sign);
    g_test_add_func("/units/durations", test_durations_default_to_seconds);
    g_test_add_func("/text/shorten", test_shortening_never_splits_a_character);
    g_test_add_func("/text/one-line", test_one_line_has_no_control_characters);
    g_test_add_func("/text/closest", test_only_a_near_word_is_suggested);
    g_test_add_func("/timestamp/utc", test_timestamps_become_utc);
    g_test_add_func("/json/streaming", test_streaming_agrees_with_plain_parsing);
    return g_test_run();
}
