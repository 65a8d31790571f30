/* The GitHub workflows that `init` writes. The caller frees the text that comes back. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Stands for an action whose home is unknown. GitHub allows an account's name 39 characters, so
 * nobody can register this one and be handed the workflows' write token. */
#define UNKNOWN_ACTION "REPLACE-THIS-WITH-THE-OWNER-OF-A-TRUSTED-COPY/benchgate@v" BENCHGATE_VERSION

#define WORKFLOW_FOLDER ".github/workflows"
#define GATE_WORKFLOW WORKFLOW_FOLDER "/benchgate.yml"
#define FORKS_WORKFLOW WORKFLOW_FOLDER "/benchgate-forks.yml"

typedef struct {
    const char *action;   /* "OWNER/REPO@REF", or "./PATH" inside the repository */
    const char *trunk;    /* the branch's name */
    const char *manifest; /* its path from the root, or NULL for the default */
    const char *setup;    /* a shell command to run before measuring, or NULL */
    bool pages;           /* publish the dashboard as the repository's Pages site */
} WorkflowSettings;

/* The repository and commit on GitHub that this program was built from, or else UNKNOWN_ACTION. */
const char *workflows_default_action(void);

/* Refuses settings that would break the workflows, or mean something else inside them. */
bool workflows_accept(const WorkflowSettings *settings, GError **error);

char *workflows_gate(const WorkflowSettings *settings);
char *workflows_forks(const WorkflowSettings *settings);
