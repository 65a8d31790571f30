/* The lines of the manifest that a verdict has something to say about. */
#pragma once

#include "model/verdict.h"

typedef struct {
    const char *path; /* borrowed from the verdict; NULL where there is no line to point at */
    unsigned line;
    char *title, *message;
} Annotation;

/* Returns at most `limit` of Annotation, worst first; the caller frees the array. */
GPtrArray *annotations_of(const Verdict *verdict, size_t limit);
