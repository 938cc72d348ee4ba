#include "app/commands/lectures/opening.h"

#include "app/base/limits.h"
#include "app/commands/interpreter/presenting.h"
#include "app/commands/interpreter/rehearsal.h"
#include "app/commands/screen/look.h"
#include "app/commands/session/script.h"
#include "app/commands/table.h"
#include "app/input/text_file.h"
#include "views/figures/figure.h"

static bool has_ending(const char *path, const char *ending)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);

    return g_str_has_suffix(lower, ending);
}

bool names_a_pdf(const char *path)
{
    return has_ending(path, ".pdf");
}

/* Without a fence, a .md file is a lecture if it has a page and its first line of text is no command. */
bool is_markdown_lecture(const char *name, const char *text)
{
    if (text_has_commands_fence(text))
        return true;
    if (!has_ending(name, ".md") || (!g_str_has_prefix(text, "## ") && strstr(text, "\n## ") == NULL))
        return false;
    for (text += strspn(text, " \t\n"); *text == '#'; text += strspn(text, " \t\n"))
        text += strcspn(text, "\n");

    g_autofree char *verb = g_strndup(text, strcspn(text, " \t\n"));
    const struct command *command = command_lookup(verb);

    return command == NULL || (g_ascii_isupper(verb[0]) && g_ascii_islower(verb[1]));
}

static struct report *slide_of(const struct lecture *lecture, guint index, const struct moment *moment,
                               bool is_last)
{
    struct report *slide = report_new();
    struct page *page = lecture_fill(lecture, index, moment->shown, slide);

    page->is_handout = is_last;
    slide->page = page;
    panel_page(slide, "caption", page, false, false);
    if (moment->picture != NULL) {
        report_borrow_panels(slide, moment->picture);
        slide->is_focused = moment->picture->is_focused;
    }
    return slide;
}

static GBytes *render_handout(const struct lecture *lecture, struct figure figure, guint *count,
                              struct figure_outcome *outcome)
{
    g_autoptr(GPtrArray) slides = reports_new(), banners = reports_new();

    for (guint i = 0; i < lecture->pages->len; i++) {
        const struct lecture_page *page = lecture_page(lecture, i);

        for (guint j = 0; j < page->moments->len; j++) {
            if (!page_moment(page, j)->is_for_handout)
                continue;
            g_ptr_array_add(slides, slide_of(lecture, i, page_moment(page, j), j + 1 == page->moments->len));
            g_ptr_array_add(banners, report_ref(page_moment(page, j)->banner));
        }
    }
    *count = slides->len;
    return figure_render_lecture(slides, banners, figure, outcome);
}

static bool write_handout(struct call *call, const struct lecture *lecture)
{
    bool is_light = params_has(call->params, "theme") ? params_whole(call->params, "theme")
                                                      : session_settings(call->session)->look.light;
    struct figure figure = {FIGURE_PDF, 1280, 720, 1, is_light, lecture->manuscript.title, LAYOUT_HALL};
    struct figure_outcome outcome;
    struct output *output = NULL;
    guint slides = 0;

    if (!look_has_memory(call, figure.width, figure.height))
        return false;

    g_autoptr(GBytes) bytes = render_handout(lecture, figure, &slides, &outcome);

    if (work_was_stopped())
        return fail_as_interrupted(call->error);
    if (bytes == NULL)
        return FAIL(call->error, params_place(call->params, "out"), ERROR_UNSUPPORTED,
                    _("The PDF cannot be drawn: %s.\nThe lecture still plays in a terminal."), outcome.failure);
    if (!call_open_output(call, &output) ||
        !output_close(output,
                      output_write(output, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), call->error),
                      call->error))
        return false;
    report_field(call->report, "name", value_text(lecture->name));
    report_field(call->report, "pages", value_count(lecture->pages->len));
    report_field(call->report, "slides", value_count(slides));
    report_summary(
        call->report, ROLE_TEXT, _("Wrote %s: %s, as %s."), SHOW_TEXT(params_text(call->params, "out")),
        COUNTED(lecture->pages->len, "%s page", "%s pages"), COUNTED(slides, "%s slide", "%s slides"));
    return true;
}

void report_page_shown(struct call *call)
{
    struct report *caption = (struct report *)session_caption(call->session);

    lecture_report_place(caption->page, call->report);
    call->request = REQUEST_PAGE;
}

bool lecture_start(struct call *call, struct lecture *lecture, const char *text)
{
    struct session *session = call->session;
    g_autoptr(Lecture) own = lecture;

    if (!rehearse(session, lecture, text, is_markdown_lecture(lecture->name, text), call->error))
        return false;
    if (params_has(call->params, "out"))
        return write_handout(call, lecture);
    if (session_settings(session)->is_interactive) {
        if (!lecture_open(session, g_steal_pointer(&own), 0, 0, call->error))
            return false;
        report_page_shown(call);
        return true;
    }
    if (!lecture_open(session, g_steal_pointer(&own), lecture->pages->len - 1, WHOLE_PAGE, call->error))
        return false;
    session_script(session)->is_waiting = false;
    call->request = REQUEST_SCRIPT;
    return true;
}

static const char *title_of(const struct lecture *lecture, guint page, struct report *report)
{
    return page_spell_title(report, lecture_fill(lecture, page, 0, report), false);
}

/* The nearest page with the title of the one that is shown, or else the page with its number. */
static guint same_page_in(const struct lecture *fresh, const struct lecture *old)
{
    g_autoptr(Report) scratch = report_new();
    const char *title = title_of(old, old->page, scratch);
    int best = (int)MIN(old->page, fresh->pages->len - 1), least = G_MAXINT;

    for (int i = 0; i < (int)fresh->pages->len; i++) {
        if (abs(i - (int)old->page) < least && g_str_equal(title_of(fresh, (guint)i, scratch), title)) {
            best = i;
            least = abs(i - (int)old->page);
        }
    }
    return (guint)best;
}

bool lecture_reload(struct call *call)
{
    struct lecture *old = session_lecture(call->session);
    g_autoptr(Lecture) fresh = lecture_new(old->verb, old->name);

    fresh->stamp = old->stamp = lecture_stamp(old);
    fresh->path = g_strdup(old->path);
    fresh->folder = g_strdup(old->folder);
    fresh->encoding = g_strdup(old->encoding);
    fresh->started = old->started;
    fresh->furthest = old->furthest;

    g_autofree char *text = text_file_read(old->path, old->encoding, LONGEST_LECTURE, _("Split the lecture."),
                                           call->task, call->error);

    if (text == NULL || !rehearse(call->session, fresh, text, true, call->error))
        return false;

    guint page = same_page_in(fresh, old);
    guint moment = old->moment + 1 < lecture_page(old, old->page)->moments->len ? old->moment : WHOLE_PAGE;

    lecture_free(old);
    session_script(call->session)->lecture = g_steal_pointer(&fresh);
    session_forget_caption(call->session);
    report_summary(call->report, ROLE_TEXT, _("Read %s again."),
                   SHOW_TEXT(session_lecture(call->session)->name));
    return lecture_go_to(call->session, page, moment, call->error);
}
