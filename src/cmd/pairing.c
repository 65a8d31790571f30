#include "cmd/pairing.h"

PairedOptions cmd_paired_options(Progress *progress)
{
    return (PairedOptions){ .budget_seconds = cmd_options.budget_seconds,
                            .threshold = cmd_options.threshold,
                            .instructions = cmd_options.instructions,
                            .progress = progress_update,
                            .progress_data = progress };
}

RevisionSetup cmd_revision_setup(const Git *git, const char *manifest_path, Progress *progress)
{
    return (RevisionSetup){ .git = git,
                            .manifest = manifest_path,
                            .cache_dir = cmd_options.cache_dir,
                            .filters = cmd_options.filters,
                            .options = cmd_paired_options(progress) };
}
