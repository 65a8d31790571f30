/* Readers for the kinds of value that a manifest holds. Each stores into `target`, whose type is
 * named beside it. An error says what the value should be, without key or place. */
#pragma once

#include "manifest/toml.h"

#include <stdbool.h>

/* New lists go into `lists`, which frees them. */
typedef bool ValueReader(const TomlNode *value, void *target, GPtrArray *lists, GError **error);

ValueReader value_text;             /* const char *, which may be empty */
ValueReader value_word;             /* const char *, on one line and not empty */
ValueReader value_command;          /* const char *; NULL for "", which undoes a default */
ValueReader value_run;              /* as a command; `true` is "{output}" */
ValueReader value_direction;        /* const char *: "lower" or "higher" */
ValueReader value_flag;             /* bool */
ValueReader value_type;             /* bool: whether it is an aggregate */
ValueReader value_count;            /* unsigned, from 0 */
ValueReader value_positive_count;   /* unsigned, from 1 */
ValueReader value_duration;         /* double: seconds */
ValueReader value_percent;          /* double: a fraction */
ValueReader value_exit_codes;       /* ExitCodes */
ValueReader value_levels;           /* const char *const * */
ValueReader value_more_paths;       /* const char *const *, added to those it holds */
ValueReader value_more_environment; /* the same, of "NAME=VALUE" */
