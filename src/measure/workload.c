#include "measure/workload.h"

#include <sys/stat.h>

#include "measure/environment.h"
#include "util/error.h"
#include "util/file.h"

static bool make_folder(const char *path, GError **error)
{
    return mkdir(path, S_IRWXU) == 0 || error_set_errno(error, "cannot make %s", path);
}

Workload *workload_new(const Entry *entry, const char *root, const char *folder, GError **error)
{
    g_autoptr(Workload) workload = g_new0(Workload, 1);
    workload->entry = entry;
    workload->root = g_canonicalize_filename(root, NULL);
    workload->folder = g_strdup(folder);
    workload->scratch = g_build_filename(folder, "scratch", NULL);
    workload->tmp = g_build_filename(folder, "tmp", NULL);
    workload->output_folder = g_build_filename(folder, "out", NULL);
    workload->output = g_build_filename(workload->output_folder, "output", NULL);
    if (!make_folder(folder, error) || !make_folder(workload->scratch, error) ||
        !make_folder(workload->tmp, error) || !make_folder(workload->output_folder, error))
        return NULL;
    return g_steal_pointer(&workload);
}

void workload_free(Workload *workload)
{
    if (!workload)
        return;
    launcher_free(workload->services);
    file_remove_tree(workload->folder);
    g_clear_pointer(&workload->inputs, g_ptr_array_unref);
    g_free(workload->root);
    g_free(workload->folder);
    g_free(workload->scratch);
    g_free(workload->tmp);
    g_free(workload->output_folder);
    g_free(workload->output);
    g_free(workload);
}

static Placeholders placeholders_of(const Workload *workload, const char *input)
{
    const char *level = workload->entry->opt_level;
    return (Placeholders){ .input = input,
                           .output = workload->output,
                           .tmp = workload->tmp,
                           .scratch = workload->scratch,
                           .opt = level,
                           .opt_number = level && level[0] == 'O' ? level + 1 : level };
}

CommandLine workload_command(const Workload *workload, const char *text, const char *input)
{
    return (CommandLine){ .text = text,
                          .directory = workload->root,
                          .env = workload->entry->env,
                          .values = placeholders_of(workload, input),
                          .timeout_seconds = workload->entry->timeout_seconds };
}

char *workload_file(const Workload *workload, const char *name, const char *input)
{
    Placeholders values = placeholders_of(workload, input);
    g_autofree char *filled = placeholders_fill(name, &values);
    return g_canonicalize_filename(filled, workload->root);
}

bool workload_empty_folder(const char *folder, GError **error)
{
    file_remove_tree(folder);
    return make_folder(folder, error);
}

Failure *workload_failure(const Entry *entry, const char *cause, const CommandLine *line,
                          const Launcher *launcher)
{
    g_autofree char *redacted = environment_redact(cause, entry->env);
    Failure *failure = failure_new(entry->name, redacted);
    failure->line = entry->line;
    if (line) {
        g_autofree char *command = placeholders_fill_command(line->text, &line->values);
        g_autofree char *output = capture_last_lines(launcher_capture(launcher));
        failure->command = environment_redact(command, entry->env);
        failure->output = environment_redact(output, entry->env);
    }
    return failure;
}
