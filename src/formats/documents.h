/* JSON as harnesses write it: with NaN and Infinity, and one document after another. */
#pragma once

#include "formats/collector.h"
#include "util/json.h"

/* Returns an array of the documents in `text`, in which NaN and Infinity have become null. The
 * caller owns it. An error starts with "NAME:". */
json_t *documents_parse(const char *text, const char *name, GError **error);

typedef void (*RowReader)(Collector *collector, const json_t *row, void *data);

/* Gives each object in the array `rows` to `read`, up to the first error, which gets "KEY[INDEX]: "
 * in front. */
void documents_each_row(Collector *collector, const json_t *rows, const char *key, RowReader read,
                        void *data);

/* A member that is a number, or one in quotes, as scripts and JMH ("NaN") write them. NaN where it
 * is absent or null. */
double documents_number(Collector *collector, const json_t *object, const char *key);

/* Whether `array` holds numbers alone, and at least one. */
bool documents_all_numbers(const json_t *array);

/* Adds each number in `array` as a sample. */
void documents_add_samples(Collector *collector, Benchmark *benchmark, Quantity quantity,
                           const json_t *array);

/* Returns "a=1,b=2", in the order of the names, from an object of parameters; "" from anything
 * else. The caller frees it. */
char *documents_parameters(const json_t *parameters);
