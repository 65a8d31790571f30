#include "paired/commands.h"

Verdict *paired_compare_commands(const char *const *commands, const PairedOptions *options,
                                 GError **error)
{
    g_autoptr(Manifest) manifest = manifest_from_commands(commands, error);
    if (!manifest)
        return NULL;
    g_autofree char *here = g_get_current_dir();
    g_autoptr(GArray) pairings = g_array_new(FALSE, FALSE, sizeof(Pairing));
    for (guint i = 1; i < manifest->entries->len; i++) {
        Pairing pairing = { .sides = { { manifest->entries->pdata[0], here, NULL },
                                       { manifest->entries->pdata[i], here, NULL } } };
        g_array_append_val(pairings, pairing);
    }
    Verdict *verdict = paired_compare(pairings, options, error);
    if (verdict)
        verdict_note(verdict, "Baseline: %s", commands[0]);
    return verdict;
}
