/* turn: moving through a lecture, a lesson or a script. */
#include "app/commands/interpreter/presenting.h"
#include "app/commands/lectures/opening.h"
#include "app/commands/session/script.h"
#include "app/language/param_values.h"

enum way { WAY_BACK, WAY_LIST, WAY_RELOAD, WAY_ON, WAY_TO_PAGE };

static const char *const WAYS[] = {"back", "list", "reload", NULL};

static void list_pages(const struct lecture *lecture, struct report *report)
{
    struct table *table = panel_table(report_panel(report, "pages", BELOW, 1, _("Pages")),
                                      TABLE(report, "contents", {"page", ""}, {"title", ""}));

    for (guint i = 0; i < lecture->pages->len; i++) {
        const char *title = page_spell_title(report, lecture_fill(lecture, i, 0, report), false);
        enum role role = i == lecture->page ? ROLE_CURRENT : ROLE_TEXT;

        TABLE_ROW(table, value_as(role, value_index(i + 1)), value_as(role, value_text(title)));
    }
    report_field(report, "page", value_count(lecture->page + 1));
    report_field(report, "pages", value_count(lecture->pages->len));
    report_summary(report, ROLE_TEXT, _("`turn N` goes to a page."));
    report->scrolls = true;
}

static bool check_page(struct call *call, uint64_t page, guint count)
{
    if (page >= 1 && page <= count)
        return true;
    return FAIL(call->error, call_word(call, 0).place, ERROR_RANGE,
                _("There is no page %s.\nThe pages are 1 to %u."), SHOW_TEXT(call_word(call, 0).text), count);
}

/* A click past either end stays where it is. A page that the class has not seen yet starts from its beginning.
 */
static bool move(struct call *call, const struct lecture *lecture, enum way way, uint64_t number)
{
    guint page = lecture->page, moment = lecture->moment, last = lecture_page(lecture, page)->moments->len - 1;
    bool is_new = session_settings(call->session)->is_interactive && number - 1 > lecture->furthest;

    if (way == WAY_TO_PAGE)
        return check_page(call, number, lecture->pages->len) &&
               lecture_go_to(call->session, (guint)number - 1, is_new ? 0 : WHOLE_PAGE, call->error);
    if (way == WAY_ON && moment < last)
        moment++;
    else if (way == WAY_BACK && moment > 0)
        moment--;
    else if (way == WAY_ON && page + 1 < lecture->pages->len)
        return lecture_go_to(call->session, page + 1, 0, call->error);
    else if (way == WAY_BACK && page > 0)
        return lecture_go_to(call->session, page - 1, WHOLE_PAGE, call->error);
    else
        report_summary(call->report, ROLE_TEXT,
                       way == WAY_ON ? _("This is the last page. `lesson off` leaves.")
                                     : _("This is the first page."));
    return lecture_go_to(call->session, page, moment, call->error);
}

static bool turn_lecture(struct call *call, enum way way, uint64_t number)
{
    if (way == WAY_LIST) {
        list_pages(session_lecture(call->session), call->report);
        return true;
    }
    if (way == WAY_RELOAD && session_lecture(call->session)->path == NULL)
        return FAIL(call->error, call->verb_place, ERROR_REFUSED,
                    _("This lecture is not in a file.\n`lesson NAME out=FILE.md` makes a copy to edit."));
    if (way == WAY_RELOAD ? !lecture_reload(call) : !move(call, session_lecture(call->session), way, number))
        return false;
    report_page_shown(call);
    return true;
}

static bool turn_script(struct call *call, enum way way, uint64_t number)
{
    struct session *session = call->session;

    if (script_is_waiting(session) && (way == WAY_LIST || way == WAY_RELOAD))
        return FAIL(call->error, call_word(call, 0).place, ERROR_REFUSED,
                    _("That is for a lecture in Markdown.\nIn a script, `turn N` goes to a page."));
    if (script_is_waiting(session) && way == WAY_TO_PAGE &&
        !check_page(call, number, session_script(session)->page_count))
        return false;
    if (!(way == WAY_TO_PAGE ? script_go_to_page(session, (guint)number, call->error)
                             : script_turn_page(session, way == WAY_ON, call->error)))
        return false;
    call->request = REQUEST_SCRIPT;
    return true;
}

static bool run_turn(struct call *call)
{
    struct session *session = call->session;
    const char *word = call->words->len > 0 ? call_word(call, 0).text : NULL;
    guint64 number = 0;
    uint64_t way = WAY_ON;

    if (word != NULL && word[0] != '\0' && word[strspn(word, "-0123456789")] == '\0') {
        way = WAY_TO_PAGE;
        g_ascii_string_to_unsigned(word, 10, 0, G_MAXUINT, &number, NULL);
    } else if (word != NULL &&
               !choose(word, WAYS, _("direction"), call_word(call, 0).place, &way, call->error)) {
        return false;
    }

    /* A lecture that has run straight through can still be turned to. */
    struct lecture *ended = session_script(session) == NULL && way != WAY_ON && way != WAY_BACK
                                ? script_take_last_lecture(session)
                                : NULL;

    if (ended != NULL && !lecture_open(session, ended, ended->page, WHOLE_PAGE, call->error))
        return false;
    return (session_lecture(session) != NULL ? turn_lecture : turn_script)(call, (enum way)way, number);
}

const struct command TURN_COMMAND = {
    .name = "turn",
    .usage = N_("turn [N|back|list|reload]"),
    .summary = N_("go on in a lecture or a lesson, as Enter does; or go back, or to page N"),
    .details =
        N_("`turn` shows the next bullet, step or page. `turn list` lists the pages. `turn reload` reads the "
           "lecture's file again, which at a prompt also happens whenever it is saved."),
    .example = "help turn",
    .most_words = 1,
    .words = WORDS_CHOICE,
    .choices = WAYS,
    .keeps_picture = true,
    .run = run_turn,
};
