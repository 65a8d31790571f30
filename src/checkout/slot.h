/* The build cache: numbered slots, each a tree with a label that says what was built in it.
 * Build products hold their own paths, so a tree never moves; it is reused where it stands. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* The bounds on what is kept once nobody uses it. The newest two stay, whatever their size. */
enum { CACHE_MOST_BUILDS = 8 };
#define CACHE_MOST_BYTES (G_GUINT64_CONSTANT(4) << 30)

typedef struct {
    char *commit; /* NULL: the slot holds no finished build */
    char *recipe; /* a digest of the build key, the toolchain and the tree's path */
    char *origin; /* the work tree that it is a snapshot of, or NULL */
    guint64 size_bytes;
    gint64 used; /* when, in microseconds since 1970 */
} SlotLabel;

typedef struct Slot {
    char *folder, *root, *inventory;
    SlotLabel label;
    int lock;
} Slot;

/* How well a free slot would do; the highest wins, and then the one unused for longest. */
typedef int (*SlotRank)(const Slot *slot, void *data);

/* Takes the best free slot in the cache for the caller alone, and clears away what a killed
 * benchgate left in the others. An empty slot is among those on offer. */
Slot *slot_take(const char *cache_dir, SlotRank rank, void *data, GError **error);

/* Gives the slot back, emptied if it has no label, and brings the cache within its bounds. */
void slot_release(Slot *slot);

/* Writes the slot's label, marking it as used now. */
bool slot_save_label(Slot *slot, GError **error);

/* Takes the label off, as must be done before the tree is changed. */
void slot_drop_label(Slot *slot);

/* Takes the label off and removes the tree. */
void slot_empty(Slot *slot);
