/* One comment on a pull request, edited in place. */
#pragma once

#include "github/client.h"

enum { COMMENT_TEXT_BYTES = 65000 }; /* leaves room for the marker */

typedef struct {
    gint64 pull;
    const char *key;   /* comments with different keys leave each other alone */
    const char *login; /* whom the token acts as; anybody else's comment is never touched */
    const char *text;  /* Markdown, in at most COMMENT_TEXT_BYTES */
    bool create;       /* false: only bring an existing comment up to date */
    const char *head;  /* write nothing if the pull request has left this commit; or NULL */
} StickyComment;

bool github_put_comment(GithubClient *client, const StickyComment *comment, GError **error);
