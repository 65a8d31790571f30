#include "git/tree.h"

#include <string.h>

#include "git/credentials.h"
#include "git/objects.h"
#include "git/process.h"
#include "util/error.h"
#include "util/file.h"
#include "util/scratch.h"

/* With an index of our own, git must leave nothing of it in the user's repository. */
#define OWN_INDEX                                                                                  \
    "-c", "core.splitIndex=false", "-c", "core.fsmonitor=false", "-c", "core.hooksPath=/dev/null"

/* The repository of a submodule that the user has checked out, or NULL. */
static Git *open_submodule(const Git *git, const char *path)
{
    g_autofree char *root = g_build_filename(git->root, path, NULL);
    g_autofree char *marker = g_build_filename(root, ".git", NULL);
    return g_file_test(marker, G_FILE_TEST_EXISTS) ? git_open(root, NULL) : NULL;
}

/* The copy keeps its time, by which git knows which files it cannot judge by theirs. */
static bool copy_index(const Git *git, const char *copy, GError **error)
{
    g_autofree char *index = g_build_filename(git->state->git_dir, "index", NULL);
    if (!g_file_test(index, G_FILE_TEST_EXISTS))
        return true;
    g_autoptr(SpawnResult) result =
        spawn_run(&(SpawnRequest){ .argv = ARGUMENTS("cp", "-p", index, copy) }, error);
    return result &&
           (result->exit_code == 0 || error_set(error, "%s", g_strchomp(result->messages->str)));
}

static char *on_index(const Git *git, const char *index, const char *const *arguments,
                      GError **error)
{
    const GitCall call = { .arguments = arguments,
                           .variables = ARGUMENTS("GIT_INDEX_FILE", index) };
    return git_text(git, &call, error);
}

static bool snapshot_submodules(const Git *git, const char *index, const char *tree, GError **error)
{
    g_autoptr(GPtrArray) links = git_list_entries(git, tree, GIT_MODE_SUBMODULE, error);
    for (guint i = 0; links && i < links->len; i++) {
        const GitFile *link = links->pdata[i];
        g_autoptr(Git) inner = open_submodule(git, link->path);
        if (!inner)
            continue;
        g_autofree char *commit = git_snapshot(inner, error);
        g_autofree char *done = commit
                                    ? on_index(git, index,
                                               ARGUMENTS(OWN_INDEX, "update-index", "--cacheinfo",
                                                         "160000", commit, link->path),
                                               error)
                                    : NULL;
        if (!done)
            return false;
    }
    return links != NULL;
}

static char *snapshot_tree(const Git *git, GError **error)
{
    g_autoptr(Scratch) scratch = scratch_new(error);
    if (!scratch)
        return NULL;
    g_autofree char *index = g_build_filename(scratch->path, "index", NULL);
    if (!copy_index(git, index, error))
        return NULL;
    g_autofree char *added = on_index(
        git, index, ARGUMENTS(OWN_INDEX, "-c", "core.safecrlf=false", "add", "--all"), error);
    const char *const *write_tree = ARGUMENTS(OWN_INDEX, "write-tree");
    g_autofree char *outer = added ? on_index(git, index, write_tree, error) : NULL;
    if (!outer || !snapshot_submodules(git, index, outer, error))
        return NULL;
    return on_index(git, index, write_tree, error);
}

char *git_snapshot(const Git *git, GError **error)
{
    g_autoptr(GitCommit) head = git_read_commit(git, "HEAD", error);
    g_autofree char *tree = head ? snapshot_tree(git, error) : NULL;
    if (!tree) {
        error_prefix(error, "cannot take a snapshot of %s: ", git->root);
        return NULL;
    }
    g_autofree char *head_tree_name = g_strconcat(head->id, "^{tree}", NULL);
    g_autofree char *head_tree = git_ask(git, ARGUMENTS("rev-parse", head_tree_name));
    if (g_strcmp0(tree, head_tree) == 0)
        return g_strdup(head->id);

    /* A fixed date gives the same files the same id, and so a build from the cache. */
    static const char signature[] = GIT_OWN_IDENTITY " 1000000000 +0000";
    g_autofree char *commit =
        g_strdup_printf("tree %s\nparent %s\nauthor %s\ncommitter %s\n\nUncommitted changes\n",
                        tree, head->id, signature, signature);
    const GitCall call = { .arguments = ARGUMENTS("hash-object", "-t", "commit", "-w", "--stdin"),
                           .input = commit };
    return git_text(git, &call, error);
}

static bool write_inside(const char *git_dir, const char *name, const char *text, GError **error)
{
    g_autofree char *path = g_build_filename(git_dir, name, NULL);
    return file_write_text(path, text, error);
}

/* A repository that borrows the user's objects. `git worktree` would register it with theirs. */
static bool make_borrowing_repository(const Git *git, const char *commit, const char *git_dir,
                                      GError **error)
{
    const char *format = git_config(git, "extensions.objectformat");
    g_autofree char *format_option =
        g_strconcat("--object-format=", format ? format : "sha1", NULL);
    g_autofree char *root = g_path_get_dirname(git_dir);
    const GitCall init = { .arguments = ARGUMENTS("-c", "init.defaultRefFormat=files", "init",
                                                  "--quiet", "--template=", format_option, root),
                           .directory = "/" };
    const GitCall list_tags = {
        .arguments = ARGUMENTS("for-each-ref", "--format=%(objectname) %(refname)", "refs/tags")
    };
    g_autofree char *tags = git_run(NULL, &init, error) ? git_text(git, &list_tags, error) : NULL;
    if (!tags)
        return false;
    g_autofree char *tag_lines = g_strconcat(tags, *tags ? "\n" : "", NULL);
    g_autofree char *objects = g_build_filename(git->state->common_dir, "objects", NULL);
    g_autofree char *shallow = g_build_filename(git->state->common_dir, "shallow", NULL);
    g_autofree char *cuts = NULL;
    return write_inside(git_dir, "objects/info/alternates", objects, error) &&
           write_inside(git_dir, "packed-refs", tag_lines, error) &&
           write_inside(git_dir, "HEAD", commit, error) &&
           (!g_file_get_contents(shallow, &cuts, NULL, NULL) ||
            write_inside(git_dir, "shallow", cuts, error));
}

/* For a submodule commit that the user's checkout lacks. Relative URLs start from the remote's. */
static bool clone_submodule(const Git *git, const char *root, const char *path, GError **error)
{
    g_autoptr(Git) outer = git_open(root, error);
    if (!outer)
        return false;
    outer->state->network_environment = credentials_for_submodules(git);
    const GitCall call = { .arguments =
                               ARGUMENTS("--literal-pathspecs", "submodule", "--quiet", "update",
                                         "--init", "--recursive", "--checkout", "--", path),
                           .network = true };
    return git_run(outer, &call, error);
}

static bool check_out_submodule(const Git *git, const GitFile *link, const char *root,
                                GError **error)
{
    g_autoptr(Git) inner = open_submodule(git, link->path);
    g_autofree char *commit = inner ? git_resolve(inner, link->id, NULL) : NULL;
    g_autofree char *inner_root = g_build_filename(root, link->path, NULL);
    if (commit)
        return git_check_out(inner, commit, inner_root, error);

    /* Without a URL it is a repository that was committed by accident, and empty in any clone. */
    g_autofree char *modules = g_build_filename(root, ".gitmodules", NULL);
    g_autofree char *entry = git_ask(git, ARGUMENTS("config", "--file", modules, "--fixed-value",
                                                    "--get-regexp", "\\.path$", link->path));
    return !entry || clone_submodule(git, root, link->path, error);
}

bool git_check_out(const Git *git, const char *commit, const char *root, GError **error)
{
    g_autofree char *git_dir = g_build_filename(root, ".git", NULL);
    g_autofree char *index = g_build_filename(git_dir, "index", NULL);
    /* The user's repository does the writing, as it has the filters and the promisor remote. */
    const GitCall call = {
        .arguments = ARGUMENTS(OWN_INDEX, "read-tree", "--reset", "-u", "--no-sparse-checkout",
                               "--no-recurse-submodules", commit),
        .variables = ARGUMENTS("GIT_INDEX_FILE", index),
        .work_tree = root,
    };
    if (!make_borrowing_repository(git, commit, git_dir, error) || !git_run(git, &call, error))
        return false;
    g_autoptr(GPtrArray) links = git_list_entries(git, commit, GIT_MODE_SUBMODULE, error);
    for (guint i = 0; links && i < links->len; i++) {
        const GitFile *link = links->pdata[i];
        if (!check_out_submodule(git, link, root, error))
            return error_prefix(error, "submodule '%s': ", link->path);
    }
    return links != NULL;
}

char **git_edited_files(const Git *git, const char *before, const char *after)
{
    const GitCall call = { .arguments =
                               ARGUMENTS("diff-tree", "-r", "-z", "--name-status", before, after) };
    g_auto(GStrv) records = git_records(git, &call, 0, NULL);
    if (!records)
        return NULL;
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    for (char **record = records; record[0] && record[1]; record += 2) {
        if (!g_str_equal(record[0], "M"))
            return NULL;
        g_strv_builder_add(paths, record[1]);
    }
    return g_strv_builder_end(paths);
}
