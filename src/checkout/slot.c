#include "checkout/slot.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "util/error.h"
#include "util/file.h"

/* Whatever has no label in here is removed, so the name must be one that nobody else uses. */
#define SLOTS_FOLDER "benchgate-trees"
#define LABEL_GROUP "build"

/* Two digits keep all paths the same length. */
enum { SLOT_COUNT = 100, ALWAYS_KEPT = 2 };

/* The kernel drops the lock when its holder dies. Returns the descriptor, or -1. */
static int lock_file(const char *path, int how)
{
    int fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (fd >= 0 && flock(fd, how) != 0) {
        close(fd);
        return -1;
    }
    return fd;
}

/* Held while slots are chosen or evicted, so that looking at one does not make it seem busy. */
static int lock_cache(const char *builds)
{
    g_autofree char *path = g_build_filename(builds, "lock", NULL);
    return lock_file(path, LOCK_EX);
}

static char *label_path(const Slot *slot)
{
    return g_build_filename(slot->folder, "label", NULL);
}

static void read_label(Slot *slot)
{
    g_autofree char *path = label_path(slot);
    g_autoptr(GKeyFile) file = g_key_file_new();
    if (!g_key_file_load_from_file(file, path, G_KEY_FILE_NONE, NULL))
        return;
    slot->label = (SlotLabel){
        .commit = g_key_file_get_string(file, LABEL_GROUP, "commit", NULL),
        .recipe = g_key_file_get_string(file, LABEL_GROUP, "recipe", NULL),
        .origin = g_key_file_get_string(file, LABEL_GROUP, "origin", NULL),
        .size_bytes = g_key_file_get_uint64(file, LABEL_GROUP, "bytes", NULL),
        .used = g_key_file_get_int64(file, LABEL_GROUP, "used", NULL),
    };
}

bool slot_save_label(Slot *slot, GError **error)
{
    SlotLabel *label = &slot->label;
    label->used = g_get_real_time();
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_key_file_set_string(file, LABEL_GROUP, "commit", label->commit);
    g_key_file_set_string(file, LABEL_GROUP, "recipe", label->recipe);
    if (label->origin)
        g_key_file_set_string(file, LABEL_GROUP, "origin", label->origin);
    g_key_file_set_uint64(file, LABEL_GROUP, "bytes", label->size_bytes);
    g_key_file_set_int64(file, LABEL_GROUP, "used", label->used);
    g_autofree char *path = label_path(slot);
    return g_key_file_save_to_file(file, path, error);
}

static void label_clear(SlotLabel *label)
{
    g_free(label->commit);
    g_free(label->recipe);
    g_free(label->origin);
    *label = (SlotLabel){ 0 };
}

void slot_drop_label(Slot *slot)
{
    g_autofree char *path = label_path(slot);
    unlink(path);
    label_clear(&slot->label);
}

void slot_empty(Slot *slot)
{
    slot_drop_label(slot);
    file_remove_tree(slot->folder);
}

static void slot_free(Slot *slot)
{
    close(slot->lock);
    label_clear(&slot->label);
    g_free(slot->folder);
    g_free(slot->root);
    g_free(slot->inventory);
    g_free(slot);
}

/* NULL if somebody holds it. */
static Slot *slot_open(const char *folder)
{
    g_autofree char *lock_path = g_strconcat(folder, ".lock", NULL);
    int lock = lock_file(lock_path, LOCK_EX | LOCK_NB);
    if (lock < 0)
        return NULL;
    Slot *slot = g_new(Slot, 1);
    *slot = (Slot){ .folder = g_strdup(folder),
                    .root = g_build_filename(folder, "tree", NULL),
                    .inventory = g_build_filename(folder, "inventory", NULL),
                    .lock = lock };
    read_label(slot);
    if (!slot->label.commit)
        slot_empty(slot);
    return slot;
}

static int newest_first(const void *one, const void *other)
{
    gint64 used = (*(Slot *const *)one)->label.used;
    gint64 other_used = (*(Slot *const *)other)->label.used;
    return (used < other_used) - (used > other_used);
}

/* The free slots that hold a build, newest first, and then one that is empty. */
static GPtrArray *open_free_slots(const char *builds)
{
    GPtrArray *slots = g_ptr_array_new_with_free_func((GDestroyNotify)slot_free);
    bool has_empty = false;
    for (int number = 0; number < SLOT_COUNT; number++) {
        g_autofree char *folder = g_strdup_printf("%s/%02d", builds, number);
        Slot *slot =
            has_empty && !g_file_test(folder, G_FILE_TEST_EXISTS) ? NULL : slot_open(folder);
        if (!slot)
            continue;
        if (!slot->label.commit && has_empty) {
            slot_free(slot);
            continue;
        }
        has_empty |= !slot->label.commit;
        g_ptr_array_add(slots, slot);
    }
    g_ptr_array_sort(slots, newest_first);
    return slots;
}

/* Returns the real path of the folder of slots, which git ignores even inside a work tree. */
static char *prepare_builds_folder(const char *cache_dir, GError **error)
{
    g_autofree char *builds =
        cache_dir ? g_build_filename(cache_dir, SLOTS_FOLDER, NULL)
                  : g_build_filename(g_get_user_cache_dir(), "benchgate", SLOTS_FOLDER, NULL);
    g_autofree char *ignore = g_build_filename(builds, ".gitignore", NULL);
    if (!g_file_test(ignore, G_FILE_TEST_EXISTS) && !file_write_text(ignore, "*\n", error))
        return NULL;
    char *real = realpath(builds, NULL);
    if (!real)
        error_set_errno(error, "cannot open %s", builds);
    return real;
}

Slot *slot_take(const char *cache_dir, SlotRank rank, void *data, GError **error)
{
    g_autofree char *builds = prepare_builds_folder(cache_dir, error);
    if (!builds)
        return NULL;
    int cache_lock = lock_cache(builds);
    if (cache_lock < 0) {
        error_set_errno(error, "cannot lock %s", builds);
        return NULL;
    }
    GPtrArray *slots = open_free_slots(builds);
    guint best = 0;
    for (guint i = 1; i < slots->len; i++)
        if (rank(slots->pdata[i], data) >= rank(slots->pdata[best], data))
            best = i;
    Slot *slot = slots->len ? g_ptr_array_steal_index(slots, best) : NULL;
    if (!slot)
        error_set(error, "all %d slots in %s are in use", SLOT_COUNT, builds);
    g_ptr_array_unref(slots);
    close(cache_lock);
    return slot;
}

static void evict(const char *builds)
{
    g_autoptr(GPtrArray) slots = open_free_slots(builds);
    guint64 total_bytes = 0;
    for (guint i = 0; i < slots->len; i++) {
        Slot *slot = slots->pdata[i];
        total_bytes += slot->label.size_bytes;
        if (i >= CACHE_MOST_BUILDS || (i >= ALWAYS_KEPT && total_bytes > CACHE_MOST_BYTES))
            slot_empty(slot);
    }
}

void slot_release(Slot *slot)
{
    if (!slot)
        return;
    g_autofree char *builds = g_path_get_dirname(slot->folder);
    if (!slot->label.commit)
        slot_empty(slot);
    slot_free(slot);
    int cache_lock = lock_cache(builds);
    if (cache_lock >= 0) {
        evict(builds);
        close(cache_lock);
    }
}
