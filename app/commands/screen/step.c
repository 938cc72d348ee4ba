/* step, back and play: moving the picture through one operation. */
#include "app/commands/session/call.h"
#include "app/commands/session/film.h"

static bool show_frame(struct call *call, size_t frame)
{
    const struct report *source = session_frames(call->session)->source;

    session_show_frame(call->session, frame, call->report);
    report_field(call->report, "step", value_count(frame));
    report_field(call->report, "steps", value_count(source->frames->len));
    if (frame == source->frames->len && source->summary != NULL)
        report_summary(call->report, source->summary_role, "%s", source->summary);
    else if (frame == 0)
        report_summary(call->report, ROLE_TEXT, _("Before the first of %s."),
                       COUNTED(source->frames->len, "%s step", "%s steps"));
    else
        report_summary(call->report, ROLE_TEXT, _("Step %zu of %u."), frame, source->frames->len);
    return true;
}

/* After the picture itself, it starts over. */
static size_t next_frame(const struct call *call)
{
    const struct frames *frames = session_frames(call->session);

    return (frames->shown + 1) % (frames->source->frames->len + 1);
}

static bool play_frames(struct call *call)
{
    const GPtrArray *frames = session_frames(call->session)->source->frames;

    for (size_t i = next_frame(call); i < frames->len; i++)
        report_borrow_panels(report_add_frame(call->report), frames->pdata[i]);
    call->request = REQUEST_FRAMES;
    return show_frame(call, frames->len);
}

static void describe_step(struct call *call, size_t shown, guint steps)
{
    struct report *report = call->report;
    struct key_steps current = pane_current_key(call->pane);
    const struct step *step = current.shown > 0 ? &current.steps[current.shown - 1] : NULL;

    report_field(report, "step", value_count(shown));
    report_field(report, "steps", value_count(steps));
    report_field(report, "key", value_key(current.key));
    report_field(report, "cell", step != NULL ? value_index(step->probe.cell) : value_none());
    report_field(report, "before", step != NULL ? value_count(step->before) : value_none());
    report_field(report, "after", step != NULL ? value_count(step->after) : value_none());
    const struct kind_view *view = &object_kind(call->object)->view;
    const char *clause = NULL;

    if (step != NULL && object_can(call->object, HAS_SIMILARITY))
        clause = view->pair.describe_step(call->pane, report);
    else if (step != NULL && view->describe_step != NULL)
        clause = view->describe_step(call->object, step, report);
    if (step == NULL)
        report_summary(report, ROLE_TEXT, _("Before the first of %s."), COUNTED(steps, "%s step", "%s steps"));
    else if (clause != NULL)
        report_summary(report, ROLE_TEXT, _("Step %zu of %u: %s."), shown, steps, clause);
    else
        report_summary(report, ROLE_TEXT,
                       step->action == ACTION_READ ? _("Step %zu of %u: %s reads cell %s.")
                                                   : _("Step %zu of %u: %s writes cell %s."),
                       shown, steps, SHOW_KEY(current.key), SHOW_INDEX(step->probe.cell));
}

static bool show_step(struct call *call, size_t shown)
{
    guint steps = pane_playback(call->pane).trace->steps->len;

    if (work_was_stopped())
        return fail_as_interrupted(call->error);
    if (steps == 0)
        return FAIL(call->error, call->verb_place, ERROR_REFUSED,
                    _("There is no operation to step through.\nFirst `add` or `test` something."));
    pane_go_to_step(call->pane, shown);
    if (object_can(call->object, HAS_CELLS))
        call->pane->view = NULL;
    pane_follow_steps(call->pane);
    describe_step(call, shown, steps);
    pane_report_code(call->pane, call->report);
    call_show(call, call->object);
    return true;
}

/* After the last step it starts over. With only one step, it goes back to before that step. */
static bool run_step(struct call *call)
{
    if (call_is_for_frames(call))
        return show_frame(call, next_frame(call));
    struct playback playback = pane_prepare_playback(call->pane);

    if (!playback_is_at_end(&playback))
        return show_step(call, playback.shown + 1);
    return show_step(call, playback.trace->steps->len > 1 ? 1 : 0);
}

static bool run_back(struct call *call)
{
    if (call_is_for_frames(call))
        return show_frame(call, MAX(session_frames(call->session)->shown, 1) - 1);
    struct playback playback = pane_prepare_playback(call->pane);

    return show_step(call, MAX(playback.shown, 1) - 1);
}

static bool run_play(struct call *call)
{
    if (call_is_for_frames(call))
        return play_frames(call);
    struct playback playback = pane_prepare_playback(call->pane);

    if (!session_settings(call->session)->can_animate || call->object != call->workspace->current)
        return show_step(call, playback.trace->steps->len);
    if (playback.trace->steps->len > 0)
        call->request = REQUEST_PLAY;
    return show_step(call, playback_is_at_end(&playback) ? 0 : playback.shown);
}

const struct command STEP_COMMAND = {
    .name = "step",
    .usage = N_("step"),
    .summary = N_("show the next step of the last operation"),
    .details =
        N_("After the last step it starts over. Only the picture moves: the object already holds the whole "
           "change. With more than 256 keys, only the last key's steps are recorded. After a big-file job or a "
           "drill's solution, it goes through the pictures of that."),
    .example = "new bloom\nadd apple\nstep\nstep",
    .target = ONE_OBJECT,
    .works_side_by_side = true,
    .moves_through_steps = true,
    .run = run_step,
};

const struct command BACK_COMMAND = {
    .name = "back",
    .motion = MOTION_BACKWARDS,
    .usage = N_("back"),
    .summary = N_("show the step before"),
    .example = "new bloom\nadd apple\nback",
    .target = ONE_OBJECT,
    .works_side_by_side = true,
    .moves_through_steps = true,
    .run = run_back,
};

const struct command PLAY_COMMAND = {
    .name = "play",
    .motion = MOTION_PLAY,
    .usage = N_("play"),
    .summary = N_("run through the steps; any key stops it"),
    .details = N_("Where nothing can move, as in a script, it goes straight to the last step."),
    .example = "new bloom\nadd apple pear\nplay",
    .target = ONE_OBJECT,
    .works_side_by_side = true,
    .moves_through_steps = true,
    .run = run_play,
};
