#include "manifest/toml.h"

#include <algorithm>
#include <cfloat>
#include <iomanip>
#include <sstream>
#include <string_view>

#define TOML_EXCEPTIONS 0
#define TOML_MAX_NESTED_VALUES 8
#include <toml++/toml.h>

extern "C" {
#include "util/error.h"
}

namespace
{

/* toml++ recurses once per part of a dotted key, without a limit of its own. A key stands on one
 * line, so a limit on the dots in a line keeps it from overflowing the stack. */
constexpr unsigned MAX_DOTS = 2048;

/* Returns the number of the first line with too many, or 0. */
unsigned find_dotted_line(std::string_view text)
{
    unsigned line = 1;
    unsigned dots = 0;
    for (char character : text) {
        if (character == '\n') {
            line++;
            dots = 0;
        } else if (character == '.' && ++dots > MAX_DOTS) {
            return line;
        }
    }
    return 0;
}

TomlType type_of(const toml::node &source)
{
    switch (source.type()) {
    case toml::node_type::table:
        return TOML_TABLE;
    case toml::node_type::array:
        return TOML_ARRAY;
    case toml::node_type::string:
        return TOML_STRING;
    case toml::node_type::integer:
        return TOML_INTEGER;
    case toml::node_type::floating_point:
        return TOML_FLOAT;
    case toml::node_type::boolean:
        return TOML_BOOLEAN;
    default:
        return TOML_DATE;
    }
}

/* A NUL would cut a C string short without a word, so it is shown as U+FFFD. */
char *copy_text(std::string_view text)
{
    return g_utf8_make_valid(text.empty() ? "" : text.data(), static_cast<gssize>(text.size()));
}

void copy_value(const toml::node &source, TomlNode *node)
{
    if (const auto *string = source.as_string()) {
        node->text = copy_text(string->get());
        return;
    }
    std::ostringstream written;
    /* toml++ would write 0.05 as 0.050000000000000003. */
    if (const auto *real = source.as_floating_point())
        written << std::setprecision(DBL_DIG) << real->get();
    else
        written << toml::node_view<const toml::node>(source);
    node->text = copy_text(written.str());
    if (const auto *integer = source.as_integer())
        node->number = static_cast<double>(integer->get());
    else if (const auto *boolean = source.as_boolean())
        node->number = boolean->get() ? 1 : 0;
    else
        node->number = source.value_or(0.0);
}

TomlNode *convert(const toml::node &source)
{
    TomlNode *node = g_new0(TomlNode, 1);
    node->type = type_of(source);
    node->line = source.source().begin.line;
    if (source.is_value()) {
        copy_value(source, node);
        return node;
    }

    node->children = g_ptr_array_new_with_free_func(
        [](void *child) { toml_free(static_cast<TomlNode *>(child)); });
    if (const auto *array = source.as_array()) {
        for (const toml::node &element : *array)
            g_ptr_array_add(node->children, convert(element));
        return node;
    }
    for (const auto &[key, value] : *source.as_table()) {
        TomlNode *child = convert(value);
        child->key = copy_text(key.str());
        g_ptr_array_add(node->children, child);
    }
    /* toml++ sorts a table by key; errors should come in the order in which people read. */
    std::stable_sort(node->children->pdata, node->children->pdata + node->children->len,
                     [](const void *left, const void *right) {
                         return static_cast<const TomlNode *>(left)->line <
                                static_cast<const TomlNode *>(right)->line;
                     });
    return node;
}

} // namespace

TomlNode *toml_parse(const char *text, const char *name, GError **error)
{
    if (unsigned line = find_dotted_line(text)) {
        error_set(error, "%s:%u: more than the limit of %u dots in a line", name, line, MAX_DOTS);
        return nullptr;
    }
    toml::parse_result parsed = toml::parse(std::string_view(text));
    if (!parsed) {
        g_autofree char *cause = copy_text(parsed.error().description());
        cause[0] = g_ascii_tolower(cause[0]);
        error_set(error, "%s:%u: %s", name, parsed.error().source().begin.line, cause);
        return nullptr;
    }
    return convert(parsed.table());
}

void toml_free(TomlNode *node)
{
    if (!node)
        return;
    if (node->children)
        g_ptr_array_unref(node->children);
    g_free(node->key);
    g_free(node->text);
    g_free(node);
}

const TomlNode *toml_find(const TomlNode *table, const char *key)
{
    for (size_t i = 0; i < table->children->len; i++) {
        const auto *child = static_cast<const TomlNode *>(table->children->pdata[i]);
        if (g_str_equal(child->key, key))
            return child;
    }
    return nullptr;
}
