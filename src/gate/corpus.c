#include "gate/corpus.h"

#include <math.h>

#include "measure/build.h"
#include "paired/location.h"
#include "util/error.h"
#include "util/file.h"
#include "util/interrupt.h"
#include "util/platform_cache.h"
#include "util/scratch.h"
#include "util/text.h"

/* What to do, before a build, about inputs that are not the corpus's. */
typedef enum { INPUTS_KEEP, INPUTS_REFUSE, INPUTS_REPLACE } InputPolicy;

typedef struct {
    const Corpus *corpus;
    const char *label;
    InputPolicy inputs;
} BuildJob;

static Manifest *load_text(const char *text, const char *label, GError **error)
{
    g_autoptr(Scratch) scratch = scratch_new(error);
    g_autofree char *path = scratch ? g_build_filename(scratch->path, "manifest.toml", NULL) : NULL;
    g_autoptr(GError) cause = NULL;
    if (!path || !file_write_text(path, text, error))
        return NULL;
    Manifest *manifest = manifest_load(path, &cause);
    if (manifest) {
        manifest->path = g_intern_string(label);
        return manifest;
    }
    g_autoptr(GString) message = g_string_new(cause->message);
    g_string_replace(message, path, label, 0);
    error_set(error, "%s", message->str);
    return NULL;
}

Corpus *corpus_read(const RevisionSetup *setup, const char *commit, GError **error)
{
    g_autoptr(Corpus) corpus = g_new0(Corpus, 1);
    g_autofree char *given_folder = g_path_get_dirname(setup->manifest);
    g_autofree char *name = g_path_get_basename(setup->manifest);
    g_autofree char *folder = location_resolve(given_folder);
    const char *below = location_below(folder, setup->git->root);
    corpus->setup = setup;
    corpus->commit = commit;
    corpus->opened_us = g_get_real_time();
    corpus->folder = g_strdup(below ? below : folder);
    corpus->path = below ? g_build_filename(below, name, NULL) : NULL;

    g_autofree char *text =
        commit && below ? git_read_file(setup->git, commit, corpus->path, NULL) : NULL;
    corpus->is_borrowed = commit && !text;
    corpus->manifest =
        text ? load_text(text, setup->manifest, error) : manifest_load(setup->manifest, error);
    corpus->overlay = (Overlay){ corpus->manifest, corpus->folder, setup->git->root, false };
    return corpus->manifest ? g_steal_pointer(&corpus) : NULL;
}

void corpus_free(Corpus *corpus)
{
    if (!corpus)
        return;
    tree_free(corpus->candidate);
    manifest_free(corpus->manifest);
    g_free(corpus->path);
    g_free(corpus->folder);
    g_free(corpus);
}

GPtrArray *corpus_select(const Corpus *corpus, GError **error)
{
    Selection selection = { .filters = corpus->setup->filters };
    return selection_apply(&selection, corpus->manifest, error);
}

void tree_free(Tree *tree)
{
    if (!tree)
        return;
    checkout_free(tree->checkout);
    g_ptr_array_unref(tree->unusable);
    g_free(tree->input_folder);
    g_free(tree);
}

static bool has_stale_inputs(const Corpus *corpus, const char *root)
{
    g_autoptr(GPtrArray) stale = overlay_find_stale(&corpus->overlay, root);
    return stale->len > 0;
}

static bool build(const char *root, void *data, GError **error)
{
    const BuildJob *job = data;
    const Corpus *corpus = job->corpus;
    if (job->inputs == INPUTS_REFUSE && has_stale_inputs(corpus, root))
        return error_set(error, "its inputs are not the candidate's");
    if (job->inputs == INPUTS_REPLACE && !overlay_apply(&corpus->overlay, root, error))
        return false;
    if (corpus->manifest->build)
        paired_report(&corpus->setup->options, "Building", job->label, NAN);
    return build_run(corpus->manifest, root, error);
}

static char *label_of(const char *commit)
{
    return commit ? text_short_commit(commit) : g_strdup("the work tree");
}

static Checkout *check_out(const Corpus *corpus, const char *commit, InputPolicy inputs,
                           GError **error)
{
    const Manifest *manifest = corpus->manifest;
    g_autofree char *variables = manifest->env ? g_strjoinv("\n", (char **)manifest->env) : NULL;
    g_autofree char *digest = inputs == INPUTS_REPLACE ? overlay_digest(&corpus->overlay) : NULL;
    g_autofree char *key = g_strjoin("\n\n", manifest->build ? manifest->build : "",
                                     variables ? variables : "", digest, NULL);
    g_autofree char *label = label_of(commit);
    BuildJob job = { corpus, label, inputs };
    CheckoutRecipe recipe = { corpus->setup->cache_dir, key, build, &job };
    Checkout *checkout = checkout_open(corpus->setup->git, commit, &recipe, error);
    if (checkout && !interrupt_check(error))
        g_clear_pointer(&checkout, checkout_free);
    return checkout;
}

/* Takes over `checkout`. */
static Tree *tree_new(const Corpus *corpus, Checkout *checkout, const char *commit, GError **error)
{
    if (!checkout)
        return NULL;
    g_autoptr(Tree) tree = g_new(Tree, 1);
    *tree = (Tree){ checkout, g_canonicalize_filename(corpus->folder, checkout->root),
                    g_ptr_array_new() };
    if (!checkout->build_error) {
        /* A program that was just written and one that comes from the disk are cached in pages of
         * different sizes, and can start 15% apart. This way the warm-up loads both alike. */
        platform_cache_drop_tree(checkout->root);
        return g_steal_pointer(&tree);
    }
    g_autofree char *label = label_of(commit);
    error_set(error, "cannot build %s: %s", label, checkout->build_error->message);
    return NULL;
}

/* Inputs go in before the build, which may compile them. Mostly they are the same already, and
 * then the commit's plain build is shared with every other comparison. */
Tree *corpus_build(const Corpus *corpus, const char *commit, GError **error)
{
    g_autoptr(Checkout) checkout = check_out(corpus, commit, INPUTS_REFUSE, error);
    if (!checkout || !has_stale_inputs(corpus, checkout->root))
        return tree_new(corpus, g_steal_pointer(&checkout), commit, error);

    checkout_free(checkout);
    checkout = check_out(corpus, commit, INPUTS_REPLACE, error);
    if (!checkout || !checkout->build_error)
        return tree_new(corpus, g_steal_pointer(&checkout), commit, error);

    /* A new benchmark may use what this commit lacks. The others can still be compared. */
    g_clear_pointer(&checkout, checkout_free);
    Tree *tree = tree_new(corpus, check_out(corpus, commit, INPUTS_KEEP, error), commit, error);
    if (tree)
        g_ptr_array_extend_and_steal(tree->unusable,
                                     overlay_find_stale(&corpus->overlay, tree->checkout->root));
    return tree;
}

bool corpus_build_candidate(Corpus *corpus, GError **error)
{
    const char *commit = corpus->commit;
    if (corpus->is_borrowed) {
        corpus->candidate = corpus_build(corpus, commit, error);
        return corpus->candidate != NULL;
    }
    Tree *tree = tree_new(corpus, check_out(corpus, commit, INPUTS_KEEP, error), commit, error);
    if (!tree)
        return false;
    g_autofree char *manifest =
        corpus->path ? g_build_filename(tree->checkout->root, corpus->path, NULL) : NULL;
    if (manifest && !g_file_test(manifest, G_FILE_TEST_EXISTS)) {
        /* Git ignores it, so the snapshot has neither it nor, presumably, its inputs. */
        tree_free(tree);
        corpus->overlay.is_ignored = true;
        tree = corpus_build(corpus, commit, error);
    } else {
        corpus->overlay.source = tree->checkout->root;
    }
    corpus->candidate = tree;
    return tree != NULL;
}

static Contender contender(const Entry *entry, const Tree *tree)
{
    return (Contender){ entry, tree->checkout->root, tree->input_folder };
}

Pairing corpus_pair(const Entry *entry, const Tree *baseline, const Tree *candidate)
{
    Pairing pairing = { .sides = { contender(entry, baseline), contender(entry, candidate) } };
    if (g_ptr_array_find(baseline->unusable, entry, NULL) ||
        g_ptr_array_find(candidate->unusable, entry, NULL))
        pairing.sides[SIDE_BASELINE].root = NULL;
    return pairing;
}

Provenance corpus_provenance(const Corpus *corpus, const Pairing *pairing)
{
    Provenance found[SIDE_COUNT];
    for (Side side = 0; side < SIDE_COUNT; side++) {
        const Contender *one = &pairing->sides[side];
        Surroundings around = { one->root, one->input_folder, corpus->setup->git->root,
                                corpus->manifest->build, corpus->opened_us };
        found[side] = one->root ? provenance_of(one->entry, &around) : PROVENANCE_UNKNOWN;
        if (found[side] == PROVENANCE_SHARED)
            return PROVENANCE_SHARED;
    }
    return MIN(found[SIDE_BASELINE], found[SIDE_CANDIDATE]);
}

bool corpus_entry_gives(const Entry *entry, const Result *result)
{
    return entry->results ? entry->line == result->line : entry->name == result->name;
}

static void doubt_shared(Verdict *verdict, const Entry *entry)
{
    for (guint i = 0; i < verdict->results->len; i++) {
        Result *result = verdict->results->pdata[i];
        if (result->status == STATUS_UNCHANGED && corpus_entry_gives(entry, result)) {
            result->status = STATUS_INCONCLUSIVE;
            result_note(result,
                        "both sides ran the same code from outside their trees; build inside "
                        "the tree, and give paths from its root");
        }
    }
}

Verdict *corpus_compare(const Corpus *corpus, const Tree *baseline, const Tree *candidate,
                        const GPtrArray *entries, const PairedOptions *options, GError **error)
{
    g_autoptr(GArray) pairings = g_array_new(FALSE, FALSE, sizeof(Pairing));
    for (guint i = 0; i < entries->len; i++) {
        Pairing pairing = corpus_pair(entries->pdata[i], baseline, candidate);
        g_array_append_val(pairings, pairing);
    }
    Verdict *verdict = paired_compare(pairings, options, error);
    if (!verdict)
        return NULL;
    for (guint i = 0; i < entries->len; i++)
        if (corpus_provenance(corpus, &g_array_index(pairings, Pairing, i)) == PROVENANCE_SHARED)
            doubt_shared(verdict, entries->pdata[i]);
    verdict->manifest = g_strdup(corpus->path);
    verdict_sort(verdict);
    return verdict;
}
