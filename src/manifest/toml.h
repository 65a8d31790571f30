/* A TOML document as a plain C tree, in which every value knows its line. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef enum {
    TOML_TABLE,
    TOML_ARRAY,
    TOML_STRING,
    TOML_INTEGER,
    TOML_FLOAT,
    TOML_BOOLEAN,
    TOML_DATE,
} TomlType;

typedef struct {
    TomlType type;
    unsigned line;
    char *key;           /* within its table; NULL in an array */
    char *text;          /* a string, or how any other simple value is written */
    double number;       /* of a number; 1 or 0 for a boolean */
    GPtrArray *children; /* of TomlNode, in the file's order; NULL for a simple value */
} TomlNode;

/* Returns the top table of UTF-8 `text`. An error reads "NAME:LINE: cause". */
TomlNode *toml_parse(const char *text, const char *name, GError **error);
void toml_free(TomlNode *node);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TomlNode, toml_free)

/* Returns the value under `key`, or NULL. */
const TomlNode *toml_find(const TomlNode *table, const char *key);

G_END_DECLS
