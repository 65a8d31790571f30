/* github-action-benchmark's custom JSON: [{"name", "unit", "value"}]. Its "range" is free text for
 * a tooltip, and is left unread. */
#include <math.h>

#include "formats/readers.h"
#include "util/units.h"

static bool recognises(const json_t *document)
{
    const json_t *first = json_array_get(document, 0);
    return json_object_get(first, "name") &&
           (json_object_get(first, "value") || json_object_get(first, "unit"));
}

static void read_row(Collector *collector, const json_t *row, G_GNUC_UNUSED void *data)
{
    const char *name = json_require_text(row, "name", &collector->error);
    const char *unit = json_get_text(row, "unit", &collector->error);
    double value = documents_number(collector, row, "value");
    if (collector->error)
        return;
    Quantity quantity = unit && *unit ? quantity_of_unit(unit) : quantity_named("value", "");

    /* The action takes one direction for the whole file, from the workflow. Without it, a size
     * could as well be free memory as used. */
    if (collector->better != BETTER_UNKNOWN)
        quantity.better = collector->better;
    else if (quantity.better == BETTER_UNKNOWN || g_str_equal(quantity.unit, UNIT_BYTES))
        collector_ask_direction(collector, name, unit && *unit ? unit : quantity.metric);
    name = collector_number(collector, name, quantity.metric);
    if (isfinite(value))
        collector_add(collector, collector_benchmark(collector, name, NULL), quantity, value);
    else
        collector_fail(collector, name, "its 'value' is not a number");
}

static void read_document(Collector *collector, const json_t *document)
{
    documents_each_row(collector, document, "", read_row, NULL);
}

const JsonFormat format_custom = { "custom", recognises, read_document };
