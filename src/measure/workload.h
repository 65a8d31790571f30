/* A manifest entry made ready to run in one tree. sampler_prepare() makes one. */
#pragma once

#include "manifest/manifest.h"
#include "measure/command.h"
#include "measure/launcher.h"
#include "model/run.h"

typedef struct {
    const Entry *entry;
    char *root;        /* where its commands start */
    GPtrArray *inputs; /* what {input} stands for, in turn; one NULL without a `path` */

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

/* One of the entry's commands, with `input` as {input}. It borrows from its arguments. */
CommandLine workload_command(const Workload *workload, const char *text, const char *input);

/* Returns the absolute path of a file that the entry names, for the caller to free. */
char *workload_file(const Workload *workload, const char *name, const char *input);

/* Empties one of the workload's own folders. */
bool workload_empty_folder(const char *folder, GError **error);

/* A failure of `entry`, with the values of its `env` hidden. If a command is at fault, `line` is
 * that command and `launcher` the one that ran it; otherwise both are NULL. */
Failure *workload_failure(const Entry *entry, const char *cause, const CommandLine *line,
                          const Launcher *launcher);
