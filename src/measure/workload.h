/* A manifest entry made ready to run in one tree. sampler_prepare() makes one. */
#pragma once

#include "manifest/manifest.h"
#include "measure/command.h"
#include "measure/launcher.h"
#include "model/run.h"

typedef struct {
    const Entry *entry;
    char *root;              /* where its commands start */
    const char *fingerprint; /* interned */
    GPtrArray *inputs;       /* what {input} stands for, in turn; one NULL without a `path` */

    char *folder;        /* holds the next three */
    char *scratch;       /* {scratch} and $TMPDIR */
    char *tmp;           /* {tmp} */
    char *output_folder; /* holds {output}, and what a compiler writes beside it */
    char *output;
    Launcher *services; /* keeps what `setup` left running, such as a server; or NULL */
} Workload;

/* Lays out a workload in the new folder `folder`. It has no inputs yet. */
Workload *workload_new(const Entry *entry, const char *root, const char *folder, GError **error);

/* Ends its services and removes its folder. */
void workload_free(Workload *workload);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Workload, workload_free)

/* What the placeholders stand for, with `input` as {input}. It borrows from its arguments. */
Placeholders workload_placeholders(const Workload *workload, const char *input);

/* A failure of this entry, with the values of its `env` hidden. `command` and `output` may be
 * NULL. */
Failure *workload_failure(const Entry *entry, const char *cause, const char *command,
                          const char *output);
