#include "measure/instructions.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "util/error.h"

#define COUNT_PREFIX "count."
#define SUMMARY "summary:"

static char *find_valgrind(GError **error)
{
    char *path = g_find_program_in_path("valgrind");
    if (!path)
        error_set(error, "counting instructions needs Valgrind, which is not in PATH; install it "
                         "(apt-get install valgrind) or turn 'instructions' off");
    return path;
}

bool instructions_check_tool(GError **error)
{
    g_autofree char *path = find_valgrind(error);
    return path != NULL;
}

char **instructions_wrapper(const char *folder, GError **error)
{
    g_autofree char *valgrind = find_valgrind(error);
    if (!valgrind)
        return NULL;
    g_autoptr(GString) counts = g_string_new(folder);
    g_string_replace(counts, "%", "%%", 0);
    g_string_prepend(counts, "--cachegrind-out-file=");
    g_string_append(counts, "/" COUNT_PREFIX "%p");
    const char *words[] = { valgrind,    "--tool=cachegrind",    "--cache-sim=no", "--quiet",
                            "--vgdb=no", "--trace-children=yes", counts->str,      NULL };
    return g_strdupv((char **)words);
}

/* The file ends with "summary: COUNT". Returns whether it did. */
static bool add_file(const char *path, double *total)
{
    FILE *file = fopen(path, "r");
    if (!file)
        return false;
    bool found = false;
    char *line = NULL;
    for (size_t size = 0; !found && getline(&line, &size, file) > 0;) {
        found = g_str_has_prefix(line, SUMMARY);
        if (found)
            *total += g_ascii_strtod(line + strlen(SUMMARY), NULL);
    }
    free(line);
    fclose(file);
    return found;
}

bool instructions_add_up(const char *folder, double *total, GError **error)
{
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    bool found = false;
    for (const char *name; files && (name = g_dir_read_name(files));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_str_has_prefix(name, COUNT_PREFIX) && add_file(path, total))
            found = true;
    }
    return found || error_set(error, "Valgrind wrote no instruction count");
}
