#include <string.h>

#include "git/objects.h"
#include "util/error.h"

void git_commit_free(GitCommit *commit)
{
    if (!commit)
        return;
    g_free(commit->id);
    g_strfreev(commit->parents);
    g_free(commit->author);
    g_free(commit->subject);
    g_free(commit->message);
    g_free(commit);
}

static const char *after(const char *line, const char *key)
{
    return g_str_has_prefix(line, key) ? line + strlen(key) : NULL;
}

/* The raw object is read because, unlike `git log`, it names the parents of a shallow commit. */
static GitCommit *parse_commit(const GitObject *object)
{
    GitCommit *commit = g_new0(GitCommit, 1);
    g_autofree char *text = g_utf8_make_valid(object->text, (gssize)object->length);
    g_auto(GStrv) parts = g_strsplit(text, "\n\n", 2);
    g_auto(GStrv) headers = g_strsplit(parts[0], "\n", 0);
    g_autoptr(GStrvBuilder) parents = g_strv_builder_new();
    for (char **header = headers; *header; header++) {
        const char *parent = after(*header, "parent "), *author = after(*header, "author ");
        if (parent)
            g_strv_builder_add(parents, parent);
        if (author && !commit->author)
            commit->author = g_strndup(author, strcspn(author, ">") + 1);
    }
    commit->id = g_strdup(object->id);
    commit->parents = g_strv_builder_end(parents);
    commit->message = g_strchug(g_strdup(parts[1] ? parts[1] : ""));
    commit->subject = g_strndup(commit->message, strcspn(commit->message, "\r\n"));
    return commit;
}

static void add_commit(G_GNUC_UNUSED size_t index, const GitObject *object, void *commits)
{
    g_ptr_array_add(commits, object->text ? parse_commit(object) : NULL);
}

GPtrArray *git_read_commits(const Git *git, const GPtrArray *revisions, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < revisions->len; i++)
        g_ptr_array_add(names, g_strconcat(revisions->pdata[i], "^{commit}", NULL));
    g_autoptr(GPtrArray) commits = g_ptr_array_new_with_free_func((GDestroyNotify)git_commit_free);
    if (!git_read_objects(git, names, G_MAXSIZE, add_commit, commits, error))
        return NULL;
    for (guint i = 0; i < commits->len; i++) {
        if (!commits->pdata[i]) {
            error_set(error, "'%s' names no commit in this repository",
                      (const char *)revisions->pdata[i]);
            return NULL;
        }
    }
    return g_steal_pointer(&commits);
}

GitCommit *git_read_commit(const Git *git, const char *revision, GError **error)
{
    g_autoptr(GPtrArray) revisions = g_ptr_array_new();
    g_ptr_array_add(revisions, (void *)revision);
    g_autoptr(GPtrArray) commits = git_read_commits(git, revisions, error);
    return commits ? g_ptr_array_steal_index(commits, 0) : NULL;
}

char *git_resolve(const Git *git, const char *revision, GError **error)
{
    g_autoptr(GitCommit) commit = git_read_commit(git, revision, error);
    return commit ? g_steal_pointer(&commit->id) : NULL;
}
