/* A file that a command is expected to write, guarded so that an old one is never read. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *path; /* NULL: nothing is expected */
    GMappedFile *previous;
} FreshFile;

/* Removes whatever file is at `path`, and takes over that string. */
bool fresh_file_expect(FreshFile *file, char *path, GError **error);

/* Fails if the command did not write the file. */
bool fresh_file_check(const FreshFile *file, GError **error);

/* Puts the old file back if nothing has replaced it, so a mistyped name loses nothing. */
void fresh_file_clear(FreshFile *file);
