/* A table of text, drawn for a terminal or as Markdown. Cells are always shown as plain text. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum { COLOUR_NONE, COLOUR_RED, COLOUR_GREEN, COLOUR_YELLOW, COLOUR_DIM } Colour;

typedef struct {
    const char *title;
    bool numeric; /* aligned to the right */
    bool literal; /* holds users' text, which Markdown shows as code */
} TableColumn;

typedef struct Table Table;

/* `columns` must outlive the table. A column whose cells are all empty is not drawn. */
Table *table_new(const TableColumn *columns, size_t column_count);
void table_free(Table *table);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Table, table_free)

/* Fill the next cell, row by row; NULL leaves it empty. table_take() also frees `text`. */
void table_add(Table *table, const char *text);
void table_take(Table *table, char *text);

/* Colours the cell that was filled last, on a terminal. */
void table_colour(Table *table, Colour colour);

void table_append_text(const Table *table, bool colour, GString *out);

/* Stops before the row that would take `out` past `limit_bytes`, and says how many are left out. */
void table_append_markdown(const Table *table, size_t limit_bytes, GString *out);

/* Appends `text` to `out`, in `colour` if that is `enabled`. */
void colour_append(GString *out, const char *text, Colour colour, bool enabled);
