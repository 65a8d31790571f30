#include "checkout/checkout.h"

#include <string.h>

#include "checkout/inventory.h"
#include "checkout/slot.h"
#include "checkout/toolchain.h"
#include "git/tree.h"
#include "util/error.h"
#include "util/interrupt.h"

/* An incremental build is only right if the build knows what depends on what. Tools that leave
 * these files ask the compiler; a Makefile written by hand often forgets a header. */
static const char *const dependency_trackers[] = { ".ninja_deps", "CMakeCache.txt",
                                                   ".rustc_info.json", NULL };
static const char *const tracked_suffixes[] = { ".c",  ".cc",  ".cpp", ".cxx", ".h",
                                                ".hh", ".hpp", ".hxx", ".rs",  NULL };

typedef struct {
    const Git *git;
    const CheckoutRecipe *recipe;
    const char *toolchain;
    const char *commit;
    const char *origin; /* the work tree's root, if `commit` is its snapshot */
} Request;

typedef enum { FIT_NONE, FIT_EARLIER_SNAPSHOT, FIT_EXACT } Fit;

static char *recipe_digest(const Request *request, const Slot *slot)
{
    const char *key = request->recipe->build_key;
    g_autofree char *text = g_strjoin("\n", slot->root, request->toolchain, key, NULL);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
}

static int fit_of(const Slot *slot, void *data)
{
    const Request *request = data;
    g_autofree char *digest = recipe_digest(request, slot);
    if (!slot->label.commit || g_strcmp0(slot->label.recipe, digest) != 0)
        return FIT_NONE;
    if (g_str_equal(slot->label.commit, request->commit))
        return FIT_EXACT;
    bool same_origin = request->origin && g_strcmp0(slot->label.origin, request->origin) == 0;
    return same_origin ? FIT_EARLIER_SNAPSHOT : FIT_NONE;
}

static bool can_build_on(const Slot *slot, const Request *request)
{
    if (!inventory_has_any(slot->inventory, dependency_trackers))
        return false;
    g_auto(GStrv) edited = git_edited_files(request->git, slot->label.commit, request->commit);
    for (char **path = edited; edited && *path; path++) {
        const char *suffix = strrchr(*path, '.');
        if (!suffix || !g_strv_contains(tracked_suffixes, suffix))
            return false;
    }
    return edited && inventory_restore(slot->root, slot->inventory);
}

static bool label_as_built(Slot *slot, const Request *request, GError **error)
{
    if (!inventory_take(slot->root, slot->inventory, &slot->label.size_bytes, error))
        return false;
    slot->label.commit = g_strdup(request->commit);
    slot->label.recipe = recipe_digest(request, slot);
    slot->label.origin = g_strdup(request->origin);
    return slot_save_label(slot, error);
}

static bool build(Checkout *checkout, const Request *request, bool incremental, GError **error)
{
    Slot *slot = checkout->slot;
    const CheckoutRecipe *recipe = request->recipe;
    if (incremental)
        slot_drop_label(slot);
    else
        slot_empty(slot);
    if (!git_check_out(request->git, request->commit, slot->root, error))
        return error_prefix(error, "cannot check out %.8s: ", request->commit);
    if (!recipe->build || recipe->build(slot->root, recipe->data, &checkout->build_error))
        return label_as_built(slot, request, error);
    if (!interrupt_check(error))
        return false;
    if (!incremental)
        return true;
    /* A command such as `mkdir build && ...` works only once. */
    g_clear_error(&checkout->build_error);
    return build(checkout, request, false, error);
}

Checkout *checkout_open(const Git *git, const char *revision, const CheckoutRecipe *recipe,
                        GError **error)
{
    interrupt_defer();
    g_autoptr(Checkout) checkout = g_new0(Checkout, 1);
    checkout->commit = revision ? git_resolve(git, revision, error) : git_snapshot(git, error);
    if (!checkout->commit)
        return NULL;
    g_autofree char *toolchain = toolchain_describe();
    Request request = { .git = git,
                        .toolchain = toolchain,
                        .recipe = recipe,
                        .commit = checkout->commit,
                        .origin = revision ? NULL : git->root };
    Slot *slot = checkout->slot = slot_take(recipe->cache_dir, fit_of, &request, error);
    if (!slot) {
        error_prefix(error, "cannot use the build cache (--cache-dir names another): ");
        return NULL;
    }
    checkout->root = g_strdup(slot->root);

    Fit fit = fit_of(slot, &request);
    checkout->cached = fit == FIT_EXACT && inventory_restore(slot->root, slot->inventory);
    /* Once a commit's build is asked for by name, no edit of the work tree may take it over. */
    if (checkout->cached && revision)
        g_clear_pointer(&slot->label.origin, g_free);
    bool incremental = fit == FIT_EARLIER_SNAPSHOT && can_build_on(slot, &request);
    bool ready = checkout->cached ? slot_save_label(slot, error)
                                  : build(checkout, &request, incremental, error);
    return ready ? g_steal_pointer(&checkout) : NULL;
}

void checkout_free(Checkout *checkout)
{
    if (!checkout)
        return;
    slot_release(checkout->slot);
    g_clear_error(&checkout->build_error);
    g_free(checkout->root);
    g_free(checkout->commit);
    g_free(checkout);
}
