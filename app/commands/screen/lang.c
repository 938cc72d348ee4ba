/* lang: the language of messages, pictures, lessons and drills. */
#include "app/commands/session/call.h"
#include "app/commands/session/script.h"
#include "app/language/param_values.h"
#include "views/report/language.h"

static const char *const *list_codes(void)
{
    return LANGUAGE_CODES;
}

static void list_languages(struct report *report)
{
    struct table *table = panel_table(report_panel(report, "languages", BELOW, 1, _("Languages")),
                                      TABLE(report, "languages", {"code"}, {NULL, ""}, {"name", ""}));

    for (size_t i = 0; LANGUAGE_CODES[i] != NULL; i++)
        TABLE_ROW(table, value_text(LANGUAGE_CODES[i]),
                  value_as(ROLE_CURRENT, value_text(report_format(report, "lang %s", LANGUAGE_CODES[i]))),
                  value_text(language_own_name(i)));
}

static bool run_lang(struct call *call)
{
    size_t language = language_in_use();

    if (call->words->len == 0)
        list_languages(call->report);
    else if (!choose_language(call_word(call, 0).text, call_word(call, 0).place, &language, call->error))
        return false;

    bool is_changed = language != language_in_use();

    language_use(language);
    report_field(call->report, "language", value_text(LANGUAGE_CODES[language]));
    report_summary(call->report, ROLE_TEXT, _("The language is %s."), language_own_name(language));
    if (is_changed && (script_is_waiting(call->session) || session_quiz(call->session)->is_open))
        report_note(call->report,
                    _("The lesson or the question that is open stays as it is until you open it again."));
    return true;
}

const struct command LANG_COMMAND = {
    .name = "lang",
    .usage = N_("lang [CODE]"),
    .summary = N_("choose the language; without a code, list the languages"),
    .details = N_(
        "At the start it follows the locale, or the browser's language, unless --lang= is given. Commands, "
        "JSON "
        "fields and saved work are the same in every language, and translated names of commands work in all."),
    .example = "lang zh\nlang en",
    .most_words = 1,
    .words = WORDS_CHOICE,
    .list_choices = list_codes,
    .run = run_lang,
};
