/* The keys of [config] and [[benchmark]], and how each one's value is read. */
#pragma once

#include "manifest/manifest.h"
#include "manifest/toml.h"

/* A count that no table has set. */
#define COUNT_UNSET G_MAXUINT

/* What one table says, on top of what it inherits. */
typedef struct {
    Entry entry;
    const char *const *opt_levels;
    bool passes_stated;
    const char *branch, *build;
    double build_timeout_seconds;
} Settings;

typedef enum { IN_CONFIG = 1 << 0, IN_BENCHMARK = 1 << 1 } Place;

Settings settings_defaults(void);

/* Lays the keys of `table` over `settings`; new lists are stored in `manifest`.
 * An error reads "PATH:LINE: cause". */
bool settings_read(Settings *settings, const TomlNode *table, Place place, Manifest *manifest,
                   GError **error);

/* Fails with what is wrong about the key `name` outside any table, and the way out. */
bool settings_reject_outside(const char *name, GError **error);
