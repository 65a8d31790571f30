/* The HTML page of one testbed. It reads well as it is; the script adds the interactive charts. */
#pragma once

#include "site/health.h"
#include "site/total.h"

/* One testbed's part of the site. */
typedef struct {
    Board *board;
    Total *total;
    GArray *events; /* of the suite */
    Health *health;
    char *folder; /* its own, from the site's root, with a final slash; safe in a URL */
} Section;

typedef struct {
    const Section *section;
    const GPtrArray *sections;  /* of Section: every testbed, this one included */
    const char *root;           /* the way from the page to the site's root: "" or "../../" */
    const char *repository_url; /* or NULL */
} Page;

/* The caller frees it. */
char *page_render(const Page *page);
