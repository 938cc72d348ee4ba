#include "app/input/digests.h"

#include "app/input/backups.h"
#include "app/input/folder.h"
#include "core/hashing/hash.h"

#include <inttypes.h>

enum { DIGEST_TEXT = 17 };

/* The digest of a file in a folder also covers its name. */
static const char *spell_digest(const char *folder, const struct input *input, char text[DIGEST_TEXT])
{
    uint64_t digest = input_digest(input);

    if (folder != NULL)
        digest = hash_key((struct hasher){HASH_XXH3, digest}, key_of(input_name(input) + strlen(folder)));
    g_snprintf(text, DIGEST_TEXT, "%016" PRIx64, digest);
    return text;
}

char *digests_spell(const GPtrArray *inputs, const char *folder)
{
    GString *text = g_string_new(NULL);
    char digest[DIGEST_TEXT];

    for (guint i = 0; i < inputs->len; i++)
        g_string_append_printf(text, "%s%s", i > 0 ? "," : "", spell_digest(folder, inputs->pdata[i], digest));
    return g_string_free(text->len > 0 ? text : g_string_append(text, "none"), FALSE);
}

static bool fail_as_changed(const char *path, const char *what, struct error *error)
{
    error_set(error, NOWHERE, ERROR_CHANGED,
              _("%s\nPut it back as it was; or, to use it as it is now, delete digest= from that line."), what);
    return error_in_file(error, path, 0);
}

/* Leaves out the files that were added to the folder after the work was saved, such as the saved file itself.
 */
static bool keep_saved_files(GPtrArray **inputs, const char *folder, const char *expected,
                             struct report *report, struct error *error)
{
    g_auto(GStrv) digests = g_strsplit(g_str_equal(expected, "none") ? "" : expected, ",", -1);
    g_autoptr(GHashTable) wanted = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) all = g_steal_pointer(inputs), others = g_ptr_array_new();

    *inputs = input_list_new();
    for (char **digest = digests; *digest != NULL; digest++)
        g_hash_table_add(wanted, *digest);
    for (guint i = 0; i < all->len; i++) {
        const struct input *input = all->pdata[i];
        const char *path = input_path(input);
        char digest[DIGEST_TEXT];

        if (g_hash_table_remove(wanted, spell_digest(folder, input, digest)))
            g_ptr_array_add(*inputs, g_steal_pointer(&all->pdata[i]));
        else if (!file_is_saved_work(path) && !path_is_our_copy(path) && strstr(path, ".inputs/") == NULL)
            g_ptr_array_add(others, (void *)input_name(input));
    }
    if (g_hash_table_size(wanted) > 0 && others->len == 0)
        return fail_as_changed(folder, _("a file has gone from this folder since it was saved."), error);
    if (g_hash_table_size(wanted) > 0)
        return fail_as_changed(
            others->pdata[0], _("this file, or another in its folder, has changed since it was saved."), error);
    note_skipped(report, others, _("new since the work was saved"));
    return true;
}

bool digests_check(GPtrArray **inputs, const char *folder, const char *expected, struct report *report,
                   struct error *error)
{
    char actual[DIGEST_TEXT];

    if (expected == NULL)
        return true;
    if (folder != NULL)
        return keep_saved_files(inputs, folder, expected, report, error);
    if (g_str_equal(spell_digest(folder, (*inputs)->pdata[0], actual), expected))
        return true;
    return fail_as_changed(input_name((*inputs)->pdata[0]), _("this file has changed since it was saved."),
                           error);
}
