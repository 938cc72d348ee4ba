#include "views/report/language.h"

#include "views/report/translate.h"

#include <stdlib.h>

static const struct catalogue_of_language *in_use = LANGUAGES;

size_t language_in_use(void)
{
    return (size_t)(in_use - LANGUAGES);
}

void language_use(size_t language)
{
    in_use = &LANGUAGES[language];
}

bool language_find(const char *name, size_t *language)
{
    size_t length = strcspn(name, "_-.@");

    for (size_t i = 0; LANGUAGES[i].locale != NULL; i++) {
        if (strlen(LANGUAGES[i].code) == length && g_ascii_strncasecmp(name, LANGUAGES[i].code, length) == 0) {
            *language = i;
            return true;
        }
    }
    return false;
}

static int compare_with_original(const void *text, const void *translation)
{
    return strcmp(text, ((const struct translation *)translation)->original);
}

static const char *look_up(const struct translation *list, size_t count, const char *text)
{
    const struct translation *found =
        count > 0 ? bsearch(text, list, count, sizeof *list, compare_with_original) : NULL;

    return found != NULL ? found->forms : NULL;
}

static const char *translate_into(const struct catalogue_of_language *language, const char *text)
{
    const char *found = text != NULL ? look_up(language->messages, language->message_count, text) : NULL;

    return found != NULL ? found : text;
}

const char *translate(const char *text)
{
    return translate_into(in_use, text);
}

const char *translate_in_context(const char *context_and_text, const char *text)
{
    const char *found = look_up(in_use->messages, in_use->message_count, context_and_text);

    return found != NULL ? found : text;
}

const char *translate_plural(const char *singular, const char *plural, uint64_t count)
{
    const char *form = look_up(in_use->messages, in_use->message_count, singular);

    if (form == NULL)
        return count == 1 ? singular : plural;
    for (unsigned i =
             in_use->plural_form[count < PLURAL_PERIOD ? count : PLURAL_PERIOD + count % PLURAL_PERIOD];
         i > 0; i--)
        form += strlen(form) + 1;
    return form;
}

const char *language_own_name(size_t language)
{
    /* TRANSLATORS: Give the name of your own language. */
    return translate_into(&LANGUAGES[language], N_("English"));
}

/* The names are separated by spaces. */
static bool lists_name(const char *names, const char *word)
{
    g_auto(GStrv) each = g_strsplit(names, " ", -1);

    for (char **name = each; *name != NULL; name++)
        if (g_ascii_strcasecmp(*name, word) == 0)
            return true;
    return false;
}

bool is_typed_name_of(const char *word, const char *name)
{
    for (const struct catalogue_of_language *each = LANGUAGES; each->locale != NULL; each++) {
        const char *names = look_up(each->typed_names, each->typed_name_count, name);

        if (names != NULL && lists_name(names, word))
            return true;
    }
    return false;
}

const char *typed_name_original(const char *word)
{
    for (const struct catalogue_of_language *each = LANGUAGES; each->locale != NULL; each++)
        for (size_t i = 0; i < each->typed_name_count; i++)
            if (lists_name(each->typed_names[i].forms, word))
                return each->typed_names[i].original;
    return NULL;
}

void typed_names_append(GPtrArray *names, const char *name)
{
    const char *list = look_up(in_use->typed_names, in_use->typed_name_count, name);
    g_autofree char **each = g_strsplit(list != NULL ? list : "", " ", -1);

    for (size_t i = 0; each[i] != NULL; i++)
        g_ptr_array_add(names, each[i]);
}

struct shown typed_name(const char *name)
{
    const char *list = look_up(in_use->typed_names, in_use->typed_name_count, name);

    return list != NULL ? shown_format("%.*s", (int)strcspn(list, " "), list) : shown_format("%s", name);
}

struct value typed_name_value(struct report *report, const char *name)
{
    return value_text(report_format(report, "%s", typed_name(name).text));
}

const char *with_typed_name(struct report *report, const char *name)
{
    struct shown usual = typed_name(name);

    return g_str_equal(usual.text, name) ? name : report_format(report, "%s %s", name, usual.text);
}

struct shown command_with_typed_names(const char *command)
{
    static const char *const TAKE_NAMES[] = {"new", "help", "lesson", "drill", "study", "interview", NULL};
    g_auto(GStrv) words = g_strsplit(command, " ", 3);
    g_autoptr(GString) typed = g_string_new(NULL);

    for (size_t i = 0; words[i] != NULL; i++) {
        bool is_name = i == 0 || (i == 1 && g_strv_contains(TAKE_NAMES, words[0]));

        g_string_append_printf(typed, i > 0 ? " %s" : "%s", is_name ? typed_name(words[i]).text : words[i]);
    }
    return shown_format("%s", typed->str);
}

struct shown command_as_typed(const char *command)
{
    return command_with_typed_names(_(command));
}

bool translates_english_word(const char *text, const char *word)
{
    g_autoptr(GRegex) directive = g_regex_new("%(\\d\\$)?[-\\d.*#]*z?[a-z%]", 0, 0, NULL);
    g_autofree char *lower_word = g_ascii_strdown(word, -1);

    for (size_t i = 0; i < in_use->message_count; i++) {
        const struct translation *each = &in_use->messages[i];
        g_autofree char *wording = g_regex_replace_literal(directive, each->original, -1, 0, "*", 0, NULL),
                        *lower = g_ascii_strdown(wording, -1);

        if (strstr(lower, lower_word) == NULL)
            continue;

        g_autofree char *pattern = g_regex_replace_literal(directive, each->forms, -1, 0, "*", 0, NULL);

        if (g_pattern_match_simple(pattern, text))
            return true;
    }
    return false;
}
