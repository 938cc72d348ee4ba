#include "app/frontends/terminal/locale_choice.h"

#include "views/report/language.h"

#include <langinfo.h>
#include <locale.h>
#include <unistd.h>

static const char *locale_for(const char *category)
{
    for (const char *const *name = (const char *[]){"LC_ALL", category, "LANG", NULL}; *name != NULL; name++)
        if (g_getenv(*name) != NULL && g_getenv(*name)[0] != '\0')
            return g_getenv(*name);
    return "";
}

static bool is_plain_c(const char *locale)
{
    return g_str_equal(locale, "C") || g_str_equal(locale, "POSIX");
}

/* As in gettext, the locale C silences LANGUAGE. */
static void choose_language(void)
{
    size_t language = ENGLISH;

    for (const char *const *name = g_get_language_names();
         *name != NULL && !is_plain_c(locale_for("LC_MESSAGES")); name++)
        if (language_find(*name, &language))
            break;
    language_use(language);
}

/* Containers and remote shells often have the locale C, or none, in a terminal that is UTF-8. So only a locale
 * that names another encoding counts. */
static char *other_encoding(bool is_installed)
{
    const char *locale = locale_for("LC_CTYPE"), *dot = strchr(locale, '.');
    g_autofree char *encoding = dot != NULL ? g_strndup(dot + 1, strcspn(dot + 1, "@")) : NULL;

    if (encoding == NULL && is_installed && locale[0] != '\0' && !is_plain_c(locale))
        encoding = g_strdup(nl_langinfo(CODESET));
    if (encoding == NULL || g_regex_match_simple("^utf-?8$", encoding, G_REGEX_CASELESS | G_REGEX_RAW, 0))
        return NULL;
    return g_strcanon(g_steal_pointer(&encoding), G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "-_", '?');
}

char *locale_adopt(void)
{
    bool is_installed = setlocale(LC_CTYPE, "") != NULL;
    g_autofree char *encoding =
        isatty(STDOUT_FILENO) || isatty(STDERR_FILENO) ? other_encoding(is_installed) : NULL;

    if (encoding == NULL)
        choose_language();
    /* Readline reads the environment again for itself, so setlocale alone would still lose typed Chinese. */
    if (!is_installed || !g_str_equal(nl_langinfo(CODESET), "UTF-8")) {
        g_unsetenv("LC_ALL");
        g_setenv("LC_CTYPE", "C.UTF-8", TRUE);
        (void)setlocale(LC_CTYPE, "");
    }
    if (encoding == NULL)
        return NULL;
    return g_strdup_printf("This terminal is %s, so hashscope uses English and ASCII. Set it to UTF-8.",
                           encoding);
}
