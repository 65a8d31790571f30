/* One revision's manifest and inputs, and the built trees that are measured on them. */
#pragma once

#include "checkout/checkout.h"
#include "gate/revisions.h"
#include "paired/overlay.h"
#include "paired/paired.h"
#include "paired/provenance.h"

typedef struct {
    Checkout *checkout;
    char *input_folder;  /* what stands for the manifest's folder */
    GPtrArray *unusable; /* of Entry: it did not build with their inputs, so it has its own */
} Tree;

typedef struct {
    const RevisionSetup *setup;
    const char *commit; /* the candidate; NULL for the work tree */
    bool is_borrowed;   /* that commit has no manifest, so this is the checkout's */
    Manifest *manifest;
    char *path;   /* of the manifest, from the root; NULL if it is outside the repository */
    char *folder; /* likewise, but absolute if it is outside */
    Overlay overlay;
    Tree *candidate;
    gint64 opened_us;
} Corpus;

/* Reads the manifest of `commit` (NULL: the work tree). Where that has none, the manifest and
 * inputs of the user's checkout serve. It keeps its arguments, and builds nothing yet. */
Corpus *corpus_read(const RevisionSetup *setup, const char *commit, GError **error);
void corpus_free(Corpus *corpus);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Corpus, corpus_free)

/* Returns the entries that the filters choose, as selection_apply() does. */
GPtrArray *corpus_select(const Corpus *corpus, GError **error);

/* Builds the revision that the corpus was read from, as `corpus->candidate`. */
bool corpus_build_candidate(Corpus *corpus, GError **error);

/* Builds another commit, with the candidate's inputs. Returns NULL if it does not build. */
Tree *corpus_build(const Corpus *corpus, const char *commit, GError **error);
void tree_free(Tree *tree);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tree, tree_free)

/* The pairing borrows from its arguments. */
Pairing corpus_pair(const Entry *entry, const Tree *baseline, const Tree *candidate);

/* PROVENANCE_OWN only if that holds for both sides. */
Provenance corpus_provenance(const Corpus *corpus, const Pairing *pairing);

/* Pairs the two trees on `entries`. Where both ran one and the same program, finding no change
 * shows nothing, and is `inconclusive`. */
Verdict *corpus_compare(const Corpus *corpus, const Tree *baseline, const Tree *candidate,
                        const GPtrArray *entries, const PairedOptions *options, GError **error);

/* Whether the result comes from this entry, directly or through its harness. */
bool corpus_entry_gives(const Entry *entry, const Result *result);
