#include "app/commands/drills/solution.h"

#include "app/commands/interpreter/player.h"
#include "app/commands/session/film.h"
#include "app/commands/session/script.h"

static bool keep_outcome(struct outcome *outcome, G_GNUC_UNUSED const char *line, void *context)
{
    struct call *call = context;

    if (!outcome->ok && call->error->code == ERROR_NONE)
        error_set(call->error, NOWHERE, outcome->error.code, "%s\n%s", outcome->error.message,
                  outcome->error.hint);
    if (outcome->ok && outcome->is_scripted && outcome->report->summary != NULL)
        report_field(call->report, "result", value_text(outcome->report->summary));
    return outcome->ok;
}

/* Each frame has the solution, and one picture of the film below it. The last goes into the report itself. */
static void add_film(struct report *report, const GPtrArray *film, struct report *solution)
{
    for (guint i = 0; i < film->len; i++) {
        struct report *frame = i + 1 < film->len ? report_add_frame(report) : report;
        g_autoptr(Report) main_part = report_for_hall(film->pdata[i]);

        if (frame != report)
            report_borrow_panels(frame, solution);
        frame->summary = report->summary;
        report_borrow_panels(frame, main_part);
    }
}

/* A job is shown by its method alone. Its list of answers teaches nothing here, and the working has the
 * arithmetic at the question's own size. */
static GPtrArray *film_of_job(const struct report *picture)
{
    GPtrArray *film = reports_new();
    struct report *end = report_new();

    for (guint i = 0; i < picture->frames->len; i++)
        g_ptr_array_add(film, report_ref(picture->frames->pdata[i]));
    for (guint i = 0; i < picture->panels->len; i++) {
        const struct panel *panel = picture->panels->pdata[i];

        if (panel->leads)
            report_copy_panel(end, panel, panel->id);
    }
    if (end->panels->len > 0)
        g_ptr_array_add(film, end);
    else
        report_free(end);
    return film;
}

static bool run_small(struct call *call, const char *script, struct report *solution)
{
    g_autoptr(Session) scratch = scratch_session(call);

    if (!script_begin_lesson(scratch, "drill", script, call->error) || !resume(scratch, keep_outcome, call))
        return false;
    report_field(call->report, "commands", value_text(script));
    if (!session_has_picture(scratch))
        return true;

    g_autoptr(Report) picture = session_picture(scratch), main_part = report_for_hall(picture);
    bool is_live = session_picture_is_live(scratch);

    if (!is_live && picture->frames->len > 0) {
        g_autoptr(GPtrArray) film = film_of_job(picture);

        add_film(call->report, film, solution);
        report_note(call->report,
                    _("The picture shows the solution at a small scale. `step` goes through it."));
        return true;
    }
    report_note(call->report, _("The picture shows the solution, run at a small scale. %s"),
                picture->summary != NULL ? picture->summary : "");
    if (is_live && session_settings(call->session)->is_interactive &&
        object_n(session_object(scratch)) <= MOST_FILMED_STEPS) {
        g_autoptr(GPtrArray) film = session_last_motion(scratch, MOST_FILMED_STEPS);

        add_film(call->report, film, solution);
    } else {
        report_borrow_panels(call->report, main_part);
    }
    return true;
}

/* The panel belongs to `solution`. If it were the report's, a frame that showed it would keep its own owner
 * alive. */
static void add_solution(struct report *report, struct report *solution, const struct question *question,
                         enum stage_of_drill stage)
{
    struct text *text =
        panel_text(report_panel(solution, "solution", BELOW, 0, "%s",
                                stage == STAGE_METHOD ? _("Why that method") : _("The solution")));

    text_add(text, ROLE_TEXT, "%s",
             question->working[0] != '\0' ? question->working : key_to_say(question, report));
    if (question->aloud[0] != '\0') {
        text_add_line(text, ROLE_CURRENT, _("Say it aloud: "));
        text_add(text, ROLE_STRONG, "%s", question->aloud);
        report_field(report, "aloud", value_text(question->aloud));
    }
    report_field(report, "answer", key_as_value(question, report));
    report_field(report, "solution", value_text(question->working));
}

bool show_solution(struct call *call, const struct round *round)
{
    const struct question *question = round_question(round);
    g_autoptr(Report) solution = report_new();

    add_solution(call->report, solution, question, round->stage);
    report_borrow_panels(call->report, solution);
    if (question->film != NULL) {
        add_film(call->report, question->film, solution);
        call->request = REQUEST_FRAMES;
    }
    return question->script == NULL || run_small(call, question->script, solution);
}
