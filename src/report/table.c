#include "report/table.h"

#include <string.h>

#include "report/markdown.h"
#include "util/text.h"

/* One very long name should not push every other row's numbers off the screen. */
enum { WIDEST_ALIGNED_CELL = 72 };

typedef struct {
    char *text;
    Colour colour;
} Cell;

struct Table {
    const TableColumn *columns;
    size_t column_count;
    size_t *widths; /* of each column's widest cell; 0 while it is empty */
    GArray *cells;
};

static void cell_clear(void *cell)
{
    g_free(((Cell *)cell)->text);
}

Table *table_new(const TableColumn *columns, size_t column_count)
{
    Table *table = g_new(Table, 1);
    *table = (Table){ .columns = columns,
                      .column_count = column_count,
                      .widths = g_new0(size_t, column_count),
                      .cells = g_array_new(FALSE, FALSE, sizeof(Cell)) };
    g_array_set_clear_func(table->cells, cell_clear);
    return table;
}

void table_free(Table *table)
{
    if (!table)
        return;
    g_array_unref(table->cells);
    g_free(table->widths);
    g_free(table);
}

void table_add(Table *table, const char *text)
{
    Cell cell = { .text = text_one_line(text ? text : "") };
    size_t *widest = &table->widths[table->cells->len % table->column_count];
    size_t width = text_width(cell.text);
    *widest = MAX(*widest, MIN(width, WIDEST_ALIGNED_CELL));
    g_array_append_val(table->cells, cell);
}

void table_take(Table *table, char *text)
{
    table_add(table, text);
    g_free(text);
}

void table_colour(Table *table, Colour colour)
{
    g_array_index(table->cells, Cell, table->cells->len - 1).colour = colour;
}

void colour_append(GString *out, const char *text, Colour colour, bool enabled)
{
    static const char *const codes[] = {
        [COLOUR_RED] = "31", [COLOUR_GREEN] = "32", [COLOUR_YELLOW] = "33", [COLOUR_DIM] = "2"
    };
    if (enabled && colour != COLOUR_NONE && *text)
        g_string_append_printf(out, "\033[%sm%s\033[0m", codes[colour], text);
    else
        g_string_append(out, text);
}

static size_t row_count(const Table *table)
{
    return table->cells->len / table->column_count;
}

static const Cell *row_at(const Table *table, size_t row)
{
    return &g_array_index(table->cells, Cell, row * table->column_count);
}

/* Draws the titles where `row` is NULL. */
static void append_text_row(const Table *table, const Cell *row, bool colour, GString *out)
{
    size_t owed = 0; /* spaces, written only if something follows them */
    for (size_t i = 0; i < table->column_count; i++) {
        if (table->widths[i] == 0)
            continue;
        const TableColumn *column = &table->columns[i];
        const char *text = row ? row[i].text : column->title;
        size_t width = MAX(table->widths[i], text_width(column->title)), used = text_width(text);
        size_t padding = width > used ? width - used : 0;
        if (column->numeric)
            owed += padding;
        for (; *text && owed > 0; owed--)
            g_string_append_c(out, ' ');
        colour_append(out, text, row ? row[i].colour : COLOUR_DIM, colour);
        owed += 2 + (column->numeric ? 0 : padding);
    }
    g_string_append_c(out, '\n');
}

void table_append_text(const Table *table, bool colour, GString *out)
{
    if (row_count(table) > 0)
        append_text_row(table, NULL, colour, out);
    for (size_t row = 0; row < row_count(table); row++)
        append_text_row(table, row_at(table, row), colour, out);
}

static void append_markdown_head(const Table *table, GString *out)
{
    for (size_t i = 0; i < table->column_count; i++)
        if (table->widths[i])
            g_string_append_printf(out, "| %s ", table->columns[i].title);
    g_string_append(out, "|\n");
    for (size_t i = 0; i < table->column_count; i++)
        if (table->widths[i])
            g_string_append(out, table->columns[i].numeric ? "|--:" : "|---");
    g_string_append(out, "|\n");
}

static void append_markdown_row(const Table *table, const Cell *row, GString *out)
{
    for (size_t i = 0; i < table->column_count; i++) {
        if (table->widths[i] == 0)
            continue;
        g_autofree char *cell = markdown_cell(row[i].text, table->columns[i].literal);
        g_string_append_printf(out, "| %s ", cell);
    }
    g_string_append(out, "|\n");
}

void table_append_markdown(const Table *table, size_t limit_bytes, GString *out)
{
    size_t start = out->len, shown = 0;
    append_markdown_head(table, out);
    for (; shown < row_count(table); shown++) {
        size_t before = out->len;
        append_markdown_row(table, row_at(table, shown), out);
        if (out->len + MARKDOWN_OMISSION_BYTES > limit_bytes) {
            g_string_truncate(out, before);
            break;
        }
    }
    if (shown == 0)
        g_string_truncate(out, start);
    markdown_append_omission(out, row_count(table) - shown, limit_bytes);
}
