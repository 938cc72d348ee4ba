/* What the page's menus, buttons and sliders offer. Each choice is a command. */
#include "app/commands/interpreter/execute.h"
#include "app/commands/session/film.h"
#include "app/commands/session/lecturing.h"
#include "app/commands/session/script.h"
#include "app/frontends/browser/state.h"
#include "app/frontends/shared/hints.h"
#include "app/frontends/shared/pointer.h"
#include "app/input/backups.h"
#include "app/kinds/registry.h"
#include "views/data/description.h"
#include "views/report/language.h"

enum { MOST_SUGGESTIONS = 6 };

static json_t *choice(const char *label, const char *detail, const char *command)
{
    return json_pack("{s:o, s:o, s:o}", "label", json_text(label), "detail", json_text(detail), "command",
                     json_text(command));
}

/* A command such as `lesson` lists names and titles, and takes a name. */
static json_t *menu_from_listing(const char *verb, const char *option)
{
    g_autoptr(Session) scratch = session_new(ISA_SCALAR);
    struct outcome outcome = execute(scratch, verb);
    const struct table *table = outcome.report->tables->pdata[0];
    json_t *menu = json_array();
    size_t title_column = 0;

    while (g_strcmp0(table->columns[title_column].id, "title") != 0)
        title_column++;
    for (size_t row = 0; row < table_rows(table); row++) {
        struct key name = table_at(table, row, 0).text, title = table_at(table, row, title_column).text;
        g_autofree char *command = g_strdup_printf("%s %.*s", verb, (int)name.length, name.bytes),
                        *label = g_strndup(title.bytes, title.length);

        g_autofree char *whole = g_strconcat(command, option, NULL);

        json_array_append_new(menu, choice(label, command_as_typed(command).text, whole));
    }
    outcome_clear(&outcome);
    return menu;
}

static void json_array_extend_new(json_t *array, json_t *more)
{
    json_array_extend(array, more);
    json_decref(more);
}

json_t *controls_menus(void)
{
    g_autoptr(Report) scratch = report_new();
    json_t *kinds = json_array(), *languages = json_array();

    for (size_t i = 0; LANGUAGE_CODES[i] != NULL; i++)
        json_array_append_new(
            languages, choice(language_own_name(i), NULL, shown_format("lang %s", LANGUAGE_CODES[i]).text));

    for (const struct kind *const *kind = KINDS; *kind != NULL; kind++) {
        g_autofree char *command = g_strconcat("new ", (*kind)->name, NULL);

        json_array_append_new(
            kinds, choice(with_typed_name(scratch, (*kind)->name), _((*kind)->help.summary), command));
    }
    json_t *drills =
        json_pack("[o, o, o]", choice(_("Study"), _("The questions that are due, one after another"), "study"),
                  choice(_("Mock interview"), _("Four problems in 20 minutes, and then a review"), "interview"),
                  choice(_("Progress"), _("Your weak topics, and the lesson for each"), "progress"));

    json_array_extend_new(drills, menu_from_listing("drill", " method=yes"));
    return json_pack("{s:o, s:o, s:o, s:o}", "languages", languages, "lessons", menu_from_listing("lesson", ""),
                     "structures", kinds, "drills", drills);
}

static void offer(json_t *choices, const char *label, const char *before, const char *path)
{
    g_autoptr(GString) command = g_string_new(before);
    g_autofree char *plain = g_strconcat(strchr("-~", path[0]) != NULL ? "./" : "", path, NULL);

    append_word(command, plain);
    json_array_append_new(choices, choice(label, NULL, command->str));
}

json_t *controls_offer(const char *path)
{
    const struct object *object = session_object(browser.session);
    bool takes_documents = object != NULL && object_can(object, HAS_SIMILARITY);
    g_autofree char *lower = g_ascii_strdown(path, -1);
    bool is_script = file_is_lecture(path);
    bool may_replace = file_is_saved_work(path) && session_workspace(browser.session)->objects->len > 0;
    bool is_played =
        (file_is_saved_work(path) && !may_replace) || (is_script && g_str_has_suffix(lower, ".md"));
    json_t *choices = json_array();

    if (may_replace) {
        offer(choices, _("Open, in place of any objects of the same names"), "run ", path);
    } else if (is_played || is_script || g_str_has_suffix(lower, ".md")) {
        offer(choices, _("Open"), "run ", path);
    } else if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        offer(choices, _("Add its files as documents"),
              takes_documents ? "add dir=" : "new minhash\nadd dir=", path);
    } else if (!g_regex_match_simple("\\.(png|jpe?g|gif|svg|pdf|html)$", lower, 0, 0)) {
        if (object != NULL)
            offer(choices, shown_format(_("Add to %s"), SHOW_TEXT(object_name(object))).text,
                  takes_documents ? "add lines=" : "add file=", path);
        offer(choices, _("Count the distinct lines"), "distinct ", path);
        offer(choices, _("Find the commonest"), "top ", path);
    }
    return json_pack("{s:b, s:o}", "is_played", is_played, "choices", choices);
}

static void suggest_for_round(json_t *choices, const struct round *round, const struct question *question)
{
    for (guint i = 0; question != NULL && i < question->choices->len; i++) {
        g_autofree char *label = g_strdup_printf("%c) %s", 'a' + i, question_choice(question, i)->label);

        json_array_append_new(choices, choice(label, NULL, shown_format("answer %c", 'a' + i).text));
    }
    if (question != NULL && round->type != ROUND_INTERVIEW && !round->has_hint && question->hint[0] != '\0')
        json_array_append_new(choices, choice(_("Hint"), NULL, "hint"));
    if (question == NULL)
        json_array_append_new(choices, choice(_("Next"), NULL, "next"));
    else
        json_array_append_new(
            choices,
            choice(round->type == ROUND_INTERVIEW ? _("Pass") : _("Show the solution"), NULL, "answer"));
    if (round->type == ROUND_INTERVIEW)
        json_array_append_new(choices, choice(_("End the interview"), NULL, "interview off"));
    else if (round->stage == STAGE_COUNT)
        json_array_append_new(choices, choice(_("Progress"), NULL, "progress"));
}

static json_t *suggestions(struct session *session)
{
    json_t *choices = json_array();

    if (script_is_waiting(session)) {
        json_array_append_new(choices, choice(_("Leave the lesson"), NULL, "lesson off"));
    } else if (browser_round() != NULL) {
        suggest_for_round(choices, browser_round(), browser_question());
    } else if (session_quiz(session)->round != NULL && !session_picture_is_live(session)) {
        json_array_append_new(choices, choice(_("Back to the questions"), NULL, "next"));
    } else if (session_object(session) == NULL) {
        json_array_append_new(choices, choice(_("Take the tour"), NULL, "lesson tour"));
        json_array_append_new(choices, choice(_("Make a Bloom filter"), NULL, "new bloom"));
        json_array_append_new(choices, choice(_("Practise for an interview"), NULL, "study"));
    } else {
        g_autoptr(GPtrArray) tips = hints_for_object(session_object(session));

        for (guint i = 0; i < MIN(tips->len, MOST_SUGGESTIONS); i++) {
            struct shown tip = command_as_typed(tips->pdata[i]);

            json_array_append_new(choices, choice(tip.text, NULL, tip.text));
        }
    }
    return choices;
}

static json_t *objects(struct session *session)
{
    const GPtrArray *all = session_workspace(session)->objects;
    json_t *choices = json_array();

    for (guint i = 0; i < all->len; i++) {
        g_autoptr(GString) command = g_string_new("use ");

        append_word(command, object_name(all->pdata[i]));
        json_array_append_new(choices, choice(SHOW_TEXT(object_name(all->pdata[i])),
                                              _(object_kind(all->pdata[i])->help.title), command->str));
    }
    return choices;
}

static json_t *sliders(const struct stage *stage)
{
    bool is_shown = stage->has_live_figures || !script_is_waiting(stage->session) || stage_shows_sliders(stage);
    json_t *list = json_array();

    for (size_t i = 0; is_shown && i < stage->sliders.count; i++) {
        const struct slider *slider = &stage->sliders.each[i];

        json_array_append_new(list, json_pack("{s:s, s:o, s:f}", "name", slider->spec->name, "label",
                                              json_text(slider_label(slider).text), "fraction",
                                              slider_fraction(slider)));
    }
    return list;
}

/* The verbs that take what the user types into the box beside the picture. */
static json_t *verbs(struct session *session)
{
    const struct object *object = session_object(session);
    json_t *choices = json_array();

    if (script_is_waiting(session))
        return choices;
    if (browser_round() != NULL) {
        if (browser_question() != NULL && browser_question()->type != TYPE_CHOICE)
            json_array_append_new(choices, choice(_("Check"), _("Your answer"), "answer"));
        return choices;
    }
    if (object == NULL)
        return choices;
    json_array_append_new(
        choices, choice(_("Add"), object_can(object, HAS_SIMILARITY) ? _("A text") : _("A key"), "add"));
    if (object_can(object, CAN_QUERY) || object_can(object, CAN_ROUTE))
        json_array_append_new(choices, choice(_("Test"), NULL, "test"));
    if (object_can(object, CAN_REMOVE))
        json_array_append_new(choices, choice(_("Remove"), NULL, "remove"));
    return choices;
}

/* `resume` has the commands that come back to this page after a reload. */
static json_t *lecture_state(const struct lecture *lecture)
{
    if (lecture == NULL)
        return json_null();

    g_autoptr(Report) scratch = report_new();
    g_autoptr(GString) resume = g_string_new(lecture->verb);
    json_t *titles = json_array();

    for (guint i = 0; i < lecture->pages->len; i++)
        json_array_append_new(
            titles, json_text(page_spell_title(scratch, lecture_fill(lecture, i, 0, scratch), false)));
    append_word(g_string_append_c(resume, ' '), lecture->name);
    if (lecture->encoding != NULL)
        append_word(g_string_append(resume, " encoding="), lecture->encoding);
    g_string_append_printf(resume, "\nturn %u", lecture->page + 1);
    bool is_over = lecture->page + 1 == lecture->pages->len &&
                   lecture->moment + 1 == lecture_page(lecture, lecture->page)->moments->len;

    return json_pack("{s:o, s:i, s:o, s:o, s:b}", "titles", titles, "page", (int)lecture->page + 1, "notes",
                     json_text(manuscript_page(&lecture->manuscript, lecture->page)->notes), "resume",
                     json_text(resume->str), "is_over", is_over);
}

json_t *controls_state(void)
{
    struct session *session = browser.session;
    const struct stage *stage = &browser.stage;

    screen_catch_up();

    const struct report *picture = stage->reel.frames->pdata[stage->reel.frames->len - 1];
    const struct report *banner = stage->banner;

    return json_pack("{s:s, s:b, s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:b, s:b, s:b, s:b, s:b, s:b}",
                     "language", LANGUAGE_CODES[language_in_use()], "is_drilling", browser_round() != NULL,
                     "prompt", json_take_text(session_prompt(session)), "subject", json_text(stage->subject),
                     "summary", json_text(banner != NULL ? banner->summary : picture->summary), "description",
                     picture_describe(picture), "suggestions", suggestions(session), "objects",
                     objects(session), "sliders", sliders(stage), "verbs", verbs(session), "lecture",
                     lecture_state(session_lecture(session)), "is_waiting", script_is_waiting(session),
                     "has_steps",
                     session_frames(session) != NULL ||
                         (session_picture_is_live(session) && session_group(session).count > 0 &&
                          session_step_count(session) > 0),
                     "has_cells", pointer_pane(session) != NULL, "is_light", stage->slide.light, "is_hall",
                     stage->slide.layout == LAYOUT_HALL, "is_still", stage->is_still);
}
