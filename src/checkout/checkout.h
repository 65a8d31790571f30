/* Built scratch trees of a commit or of the work tree, kept in a bounded cache.
 * The user's work tree, index, stash, branches and list of work trees are never touched. */
#pragma once

#include "git/git.h"

typedef struct {
    const char *cache_dir; /* NULL: `benchgate` in the user's cache folder, ~/.cache/benchgate */

    /* All that decides a build besides the sources: its command and environment. Only a digest
     * is stored. NULL where there is nothing to build. */
    const char *build_key;

    /* Builds the tree at `root`. Not called when the cache holds the result; may be NULL. */
    bool (*build)(const char *root, void *data, GError **error);
    void *data;
} CheckoutRecipe;

typedef struct {
    char *root;   /* absolute, and of the same length for every checkout in one cache */
    char *commit; /* what it holds; for the work tree, HEAD if nothing differs from that */
    bool cached;  /* an earlier build was reused as it stood */

    /* Why the build failed, or NULL. The sources are there, but nothing is cached. */
    GError *build_error;

    struct Slot *slot; /* private */
} Checkout;

/* Returns a built tree of `revision`, submodules included, that is the caller's alone until it is
 * freed, even if another holds the same commit. A NULL `revision` is a snapshot of the work
 * tree's tracked and unignored files. A failed build is not an error: see `build_error`.
 *
 * The caller may write in the tree. Files that it adds are gone on the next use; changing or
 * removing one that was there costs the next use a new build. */
Checkout *checkout_open(const Git *git, const char *revision, const CheckoutRecipe *recipe,
                        GError **error);

/* Hands the tree back to the cache. */
void checkout_free(Checkout *checkout);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Checkout, checkout_free)
