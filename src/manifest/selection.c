#include "manifest/selection.h"

#include "util/error.h"
#include "util/limits.h"
#include "util/text.h"

bool selection_parse_shard(Selection *selection, const char *text, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text, "/", 0);
    guint64 shard = 0, count = 0;
    if (g_strv_length(parts) != 2 ||
        !g_ascii_string_to_unsigned(parts[1], 10, 1, LIMIT_BENCHMARKS, &count, NULL) ||
        !g_ascii_string_to_unsigned(parts[0], 10, 1, count, &shard, NULL))
        return error_set(error, "a shard is I/N with I from 1 to N, such as 2/4, not '%s'", text);
    selection->shard = (unsigned)shard;
    selection->shard_count = (unsigned)count;
    return true;
}

static bool filter_matches(const char *filter, const Entry *entry)
{
    return g_pattern_match_simple(filter, entry->name) ||
           g_pattern_match_simple(filter, entry->base_name);
}

static bool passes_filters(const Selection *selection, const Entry *entry)
{
    for (char **filter = selection->filters; filter && *filter; filter++)
        if (filter_matches(*filter, entry))
            return true;
    return !selection->filters || !selection->filters[0];
}

static bool check_filter(const char *filter, const Manifest *manifest, GError **error)
{
    g_autofree const char **names = g_new0(const char *, manifest->entries->len + 1);
    for (size_t i = 0; i < manifest->entries->len; i++) {
        const Entry *entry = manifest->entries->pdata[i];
        if (filter_matches(filter, entry))
            return true;
        names[i] = entry->base_name;
    }
    const char *closest = text_closest(filter, names);
    if (closest)
        return error_set(error, "no benchmark matches '%s'; did you mean '%s'?", filter, closest);
    return error_set(error, "no benchmark matches '%s'", filter);
}

GPtrArray *selection_apply(const Selection *selection, const Manifest *manifest, GError **error)
{
    if (manifest->entries->len == 0) {
        error_set(error, "%s: no benchmarks; add a [[benchmark]] with a name and a command",
                  manifest->path);
        return NULL;
    }
    for (char **filter = selection->filters; filter && *filter; filter++)
        if (!check_filter(*filter, manifest, error))
            return NULL;

    /* Dealing in turn spreads neighbours, which tend to take equally long, over the shards. */
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    size_t matched = 0;
    for (size_t i = 0; i < manifest->entries->len; i++) {
        Entry *entry = manifest->entries->pdata[i];
        if (!passes_filters(selection, entry))
            continue;
        if (selection->shard_count == 0 || matched % selection->shard_count + 1 == selection->shard)
            g_ptr_array_add(chosen, entry);
        matched++;
    }
    if (chosen->len == 0) {
        error_set(error, "shard %u/%u is empty: with %zu benchmark%s, use at most %zu",
                  selection->shard, selection->shard_count, matched, text_plural(matched), matched);
        return NULL;
    }
    return g_steal_pointer(&chosen);
}
