#include "app/commands/interpreter/side_steps.h"

#include "app/commands/table.h"
#include "app/model/timeline.h"

static bool is_called(const struct command *command, const char *name)
{
    return g_str_equal(command->name, name);
}

/* The rules are those for one object: after the last step, `step` and `play` start over. */
static size_t choose_step(struct call *call, size_t shown, size_t steps)
{
    if (is_called(call->command, "back"))
        return MAX(shown, 1) - 1;
    if (is_called(call->command, "step") && shown < steps)
        return shown + 1;
    if (is_called(call->command, "step"))
        return steps > 1 ? 1 : 0;
    if (!session_settings(call->session)->can_animate)
        return steps;
    call->request = REQUEST_PLAY;
    return shown < steps ? shown : 0;
}

static void report_no_steps(struct call *member)
{
    report_field(member->report, "step", value_count(0));
    report_field(member->report, "steps", value_count(0));
    for (const char *const *id = (const char *[]){"key", "cell", "before", "after", NULL}; *id != NULL; id++)
        report_field(member->report, *id, value_none());
    call_show(member, member->object);
}

/* The member arrives by its own `step` or `back`, so that it has the same fields and picture as it has alone.
 */
static bool move_member(struct call *member, size_t shown)
{
    if (pane_playback(member->pane).trace->steps->len == 0) {
        report_no_steps(member);
        return true;
    }
    pane_go_to_step(member->pane, MAX(shown, 1) - 1);
    return command_lookup(shown > 0 ? "step" : "back")->run(member);
}

static const char *describe_step(const struct call *member, bool has_moved)
{
    struct report *report = member->report;
    struct key_steps current = pane_current_key(member->pane);
    struct shown name = value_show(value_text(object_name(member->object)));

    if (!has_moved || current.shown == 0)
        return report_format(report, _("%s waits"), name.text);
    if (object_can(member->object, HAS_SIMILARITY))
        return report_format(report, _("in %s, %s"), name.text,
                             object_kind(member->object)->view.pair.describe_step(member->pane, report));

    const struct step *step = &current.steps[current.shown - 1];

    return report_format(
        report, step->action == ACTION_READ ? _("%s reads cell %s for %s") : _("%s writes cell %s for %s"),
        name.text, SHOW_INDEX(step->probe.cell), SHOW_KEY(current.key));
}

bool step_side_by_side(struct call *call, struct call *members, const struct group *group)
{
    for (size_t i = 0; i < group->count; i++)
        pane_prepare_walkthrough(group->panes[i]);
    if (work_was_stopped())
        return fail_as_interrupted(call->error);

    g_autoptr(GArray) timeline = timeline_new(group);
    size_t steps = timeline_steps(timeline);

    if (steps == 0)
        return FAIL(call->error, call->verb_place, ERROR_REFUSED,
                    _("%s have no operation to step through.\nFirst `add` or `test` something."),
                    group_names(group, call->report));

    size_t step = choose_step(call, timeline_steps_shown(timeline, group), steps);
    struct position now = timeline_at(timeline, step), earlier = timeline_at(timeline, MAX(step, 1) - 1);

    for (size_t i = 0; i < group->count; i++) {
        if (!move_member(&members[i], now.shown[i]))
            return false;
        members[i].result = describe_step(&members[i], now.shown[i] > earlier.shown[i]);
    }
    if (step == 0)
        members->action =
            report_format(call->report, _("Before the first of %s"), COUNTED(steps, "%s step", "%s steps"));
    else
        members->action = report_format(call->report, _("Step %zu of %zu"), step, steps);
    report_field(call->report, "step", value_count(step));
    report_field(call->report, "steps", value_count(steps));
    return true;
}
