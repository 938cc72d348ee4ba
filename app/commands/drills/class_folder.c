#include "app/commands/drills/class_folder.h"

#include <errno.h>

/* Whatever could leave the folder, or is refused by Windows, becomes an underscore. Names that a file system
 * could take for the same get numbers. */
static char *file_name_for(struct class_folder *folder, const char *student)
{
    g_autofree char *stem = g_strdelimit(g_strdup(student), "/\\:*?\"<>|", '_');
    bool is_device = g_regex_match_simple("^(con|prn|aux|nul|com\\d|lpt\\d)(\\.|$)", stem, G_REGEX_CASELESS, 0);

    for (char *at = stem; *at == '.' || *at == '~' || *at == '-'; at++)
        *at = '_';
    for (unsigned number = 1;; number++) {
        g_autofree char *name = g_strconcat(is_device ? "_" : "", stem,
                                            number > 1 ? shown_format("-%u", number).text : "", ".md", NULL);
        g_autofree char *plain = g_utf8_normalize(name, -1, G_NORMALIZE_NFKC);

        if (g_hash_table_add(folder->file_names, g_utf8_casefold(plain, -1)))
            return g_steal_pointer(&name);
    }
}

bool class_folder_open(struct class_folder *folder, struct call *call, const char *param)
{
    g_autofree char *path = path_expand(params_text(call->params, param));

    *folder = (struct class_folder){call, param, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    if (g_mkdir_with_parents(path, 0777) != 0)
        return FAIL(call->error, params_place(call->params, param), ERROR_FILE,
                    _("The folder %s cannot be made: %s.\nChoose another %s=."), SHOW_TEXT(path),
                    describe_errno(errno), param);
    return true;
}

void class_folder_close(struct class_folder *folder)
{
    g_clear_pointer(&folder->file_names, g_hash_table_unref);
}

/* A file that is there already may hold a student's answers, so a copy of it is always kept. */
const char *class_folder_write(struct class_folder *folder, const char *student, const char *text)
{
    struct call *call = folder->call;
    g_autofree char *name = file_name_for(folder, student),
                    *path = g_build_filename(params_text(call->params, folder->param), name, NULL);
    g_autoptr(Report) said = report_new();
    struct output *output =
        output_open(path, params_place(call->params, folder->param), call->task, said, call->error);

    if (output == NULL)
        return NULL;
    output_set_backup(output, BACKUP_ALWAYS);
    if (!output_close(output, output_write(output, text, strlen(text), call->error), call->error))
        return NULL;
    if (said->notes->len > 0)
        report_note(call->report, _("The folder had other sheets of the same names. Their copies are beside "
                                    "the new ones, with .hashscope-backup in their names."));
    return report_format(call->report, "%s", name);
}

static char *with_final_slash(const char *path)
{
    g_autofree char *expanded = path_expand(path), *whole = g_canonicalize_filename(expanded, NULL);

    return g_strconcat(whole, "/", NULL);
}

bool path_is_within(const char *path, const char *folder)
{
    g_autofree char *inner = with_final_slash(path), *outer = with_final_slash(folder);

    return g_str_has_prefix(inner, outer);
}
