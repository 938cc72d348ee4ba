#include "app/input/folder.h"

#include "app/input/backups.h"

#include <dirent.h>
#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

struct walk {
    char *root;      /* expanded, ending in a slash */
    char *real_root; /* the same without links */
    GPtrArray *files, *links, *unreadable;
    GPtrArray *copies; /* NULL if they count as files */
};

void note_skipped(struct report *report, const GPtrArray *names, const char *reason)
{
    enum { MOST_NAMED = 50 };
    g_autoptr(GString) list = g_string_new(NULL);

    if (names->len == 0 || report == NULL)
        return;
    for (guint i = 0; i < MIN(names->len, MOST_NAMED); i++)
        g_string_append_printf(list, i == 0 ? "%s" : ", %s", SHOW_TEXT(names->pdata[i]));
    report_omission(report,
                    names->len > MOST_NAMED ? _("Skipped %s (%s): %s and others.") : _("Skipped %s (%s): %s."),
                    COUNTED(names->len, "%s file", "%s files"), reason, list->str);
}

static bool links_within(const struct walk *walk, const char *path)
{
    char *target = realpath(path, NULL);
    bool within = target != NULL && g_str_has_prefix(target, walk->real_root);

    free(target);
    return within;
}

int compare_strings(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* Returns false, with errno set, if the folder cannot be listed. */
static bool visit(struct walk *walk, const char *below)
{
    g_autofree char *folder = g_strconcat(walk->root, below, NULL);
    DIR *listing = opendir(folder);

    if (listing == NULL)
        return false;
    for (const struct dirent *entry = NULL; !cancel_is_requested() && (entry = readdir(listing)) != NULL;) {
        if (g_str_equal(entry->d_name, ".") || g_str_equal(entry->d_name, ".."))
            continue;

        char *name = g_build_filename(below, entry->d_name, NULL);
        g_autofree char *path = g_strconcat(walk->root, name, NULL);
        bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);

        if (walk->copies != NULL && path_is_our_copy(path))
            g_ptr_array_add(walk->copies, name);
        else if (g_file_test(path, G_FILE_TEST_IS_SYMLINK) && (is_folder || links_within(walk, path)))
            g_ptr_array_add(walk->links, name);
        else if (is_folder && visit(walk, name))
            g_free(name);
        else if (g_file_test(path, G_FILE_TEST_IS_REGULAR) && access(path, R_OK) == 0)
            g_ptr_array_add(walk->files, name);
        else
            g_ptr_array_add(walk->unreadable, name);
    }
    closedir(listing);
    return true;
}

bool folder_open(const char *folder, bool skips_copies, GPtrArray *inputs, struct task *task,
                 struct report *report, struct error *error)
{
    g_autofree char *root = path_expand(folder), *real = realpath(root, NULL);
    g_autofree char *real_root = g_strconcat(real != NULL ? real : root, "/", NULL);
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free),
                         links = g_ptr_array_new_with_free_func(g_free),
                         unreadable = g_ptr_array_new_with_free_func(g_free),
                         copies = g_ptr_array_new_with_free_func(g_free);
    struct walk walk = {root, real_root, files, links, unreadable, skips_copies ? copies : NULL};

    if (!visit(&walk, "")) {
        error_set(error, NOWHERE, ERROR_FILE, _("%s.\nName a folder; file= takes a single file."),
                  describe_errno(errno));
        return error_in_file(error, folder, 0);
    }
    if (!task_continue(task, _("Reading"), 0, 0, error))
        return false;
    g_ptr_array_sort(copies, compare_strings);
    g_ptr_array_sort(files, compare_strings);
    g_ptr_array_sort(links, compare_strings);
    g_ptr_array_sort(unreadable, compare_strings);
    for (guint i = 0; i < files->len; i++) {
        g_autofree char *path = g_strconcat(folder, files->pdata[i], NULL);
        struct input *input = input_open(path, task, error);

        if (input == NULL)
            return false;
        g_ptr_array_add(inputs, input);
    }
    note_skipped(report, links, _("links to folders, or to files counted already"));
    note_skipped(report, copies, _("copies that hashscope kept"));
    note_skipped(report, unreadable, _("cannot be read"));
    return true;
}

static int delete_entry(const char *path, G_GNUC_UNUSED const struct stat *status, G_GNUC_UNUSED int type,
                        G_GNUC_UNUSED struct FTW *place)
{
    return remove(path);
}

void folder_delete(const char *folder)
{
    enum { DESCRIPTORS = 8 };

    nftw(folder, delete_entry, DESCRIPTORS, FTW_DEPTH | FTW_PHYS);
}

bool folder_make_if_generated(const char *commands, char **folder, struct error *error)
{
    bool writes_files = g_str_has_prefix(commands, "generate ") || strstr(commands, "\ngenerate ") != NULL;
    g_autoptr(GError) cause = NULL;

    *folder = writes_files ? g_dir_make_tmp("hashscope-XXXXXX", &cause) : NULL;
    if (cause == NULL)
        return true;
    return FAIL(error, NOWHERE, ERROR_FILE, _("%s.\nSet TMPDIR to a folder that may be written to."),
                SHOW_TEXT(cause->message));
}
