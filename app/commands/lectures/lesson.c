/* lesson: the course that is built in. */
#include "app/base/assets.h"
#include "app/commands/lectures/opening.h"
#include "app/commands/session/script.h"
#include "app/input/folder.h"
#include "app/language/param_values.h"
#include "views/report/language.h"

/* In the order of a course. */
static const char *const LESSONS[] = {"tour",      "bitmap",     "hashing", "bloom", "deletion",
                                      "partition", "minhash",    "lsh",     "simd",  "tables",
                                      "streams",   "neighbours", "off",     NULL};

static const char *lesson_in(size_t language, const char *name)
{
    const char *folder = language != ENGLISH ? LANGUAGES[language].locale : "";
    g_autofree char *file = g_strconcat(name, ".md", NULL),
                    *path = g_build_filename("lessons", folder, file, NULL);

    return asset_text(path);
}

static const char *lesson_text(const char *name)
{
    return lesson_in(language_in_use(), name);
}

static void list_lessons(struct report *report)
{
    struct table *table =
        panel_table(report_panel(report, "lessons", BELOW, 1, _("Lessons")),
                    TABLE(report, "lessons", {"name"}, {NULL, ""}, {"title", ""}, {"pages", _("pages")}));

    for (const char *const *name = LESSONS; name[1] != NULL; name++) {
        struct manuscript manuscript;
        struct error error = {0};

        if (manuscript_from_markdown(&manuscript, lesson_text(*name), &error))
            TABLE_ROW(table, value_text(*name), value_as(ROLE_CURRENT, typed_name_value(report, *name)),
                      value_text(manuscript.title), value_count(manuscript.pages->len));
        manuscript_clear(&manuscript);
        error_clear(&error);
    }
    report_summary(report, ROLE_TEXT, _("New here? Type `lesson tour`. It takes two minutes."));
    report->scrolls = true;
}

static bool copy_lesson(struct call *call, const char *name)
{
    const char *text = lesson_text(name);
    struct output *output = NULL;

    report_summary(call->report, ROLE_TEXT, _("Wrote the lesson %s to %s. Edit it, and play it with `run`."),
                   name, SHOW_TEXT(params_text(call->params, "out")));
    if (!call_open_output(call, &output))
        return false;
    output_set_backup(output, BACKUP_ALWAYS); /* A file of that name is most likely an edited copy. */
    return output_close(output, output_write(output, text, strlen(text), call->error), call->error);
}

/* A lesson that writes files does so in a folder of its own. */
static bool start_lesson(struct call *call, const char *name)
{
    g_autoptr(Lecture) lecture = lecture_new("lesson", name);
    if (!folder_make_if_generated(lesson_in(ENGLISH, name), &lecture->folder, call->error))
        return false;
    lecture->owns_folder = lecture->folder != NULL;
    return lecture_start(call, g_steal_pointer(&lecture), lesson_text(name));
}

static bool run_lesson(struct call *call)
{
    struct session *session = call->session;
    uint64_t index = 0;

    if (call->words->len == 0 && params_has(call->params, "out"))
        return FAIL(call->error, call->verb_place, ERROR_USAGE,
                    _("Which lesson?\nName one: `lesson bloom out=bloom.md`."));
    if (call->words->len == 0) {
        list_lessons(call->report);
        return true;
    }
    if (!choose(call_word(call, 0).text, LESSONS, _("lesson"), call_word(call, 0).place, &index, call->error))
        return false;
    if (LESSONS[index + 1] != NULL) {
        bool copies = params_has(call->params, "out") && !names_a_pdf(params_text(call->params, "out"));

        return (copies ? copy_lesson : start_lesson)(call, LESSONS[index]);
    }
    if (script_is_waiting(session))
        script_end_all(session);
    lecture_free(script_take_last_lecture(session));
    report_summary(call->report, ROLE_TEXT, _("No lesson is playing now."));
    return true;
}

const struct command LESSON_COMMAND = {
    .name = "lesson",
    .usage = N_("lesson [NAME] out=FILE"),
    .summary = N_("learn step by step; without a name, list the lessons"),
    .details = N_("Enter or PgDn goes on, and PgUp goes back. Type any command in between: each page puts its "
                  "objects back. `turn N` goes to a page. "
                  "Your own objects are set aside meanwhile. `lesson off` leaves."),
    .example = "lesson\nlesson bloom out=lecture.md",
    .most_words = 1,
    .words = WORDS_CHOICE,
    .choices = LESSONS,
    .params = {(const struct param_spec[]){
        {"out", PARAM_PATH, NULL,
         N_("write its slides to this .pdf, or with any other ending, a copy to edit")},
        HANDOUT_THEME_SPEC,
        {NULL}}},
    .run = run_lesson,
};
