#include "app/commands/interpreter/side_by_side.h"

#include "app/commands/interpreter/bind.h"
#include "app/commands/interpreter/side_steps.h"
#include "app/model/timeline.h"

/* What a failed command must put back in a pane. */
struct framing {
    const char *view;
    struct viewport viewport;
};

bool is_side_by_side(const struct call *call, const GArray *tokens)
{
    guint named = 0;

    for (guint i = 1; i < tokens->len; i++)
        named += g_array_index(tokens, struct token, i).type == TOKEN_OBJECT;
    if (named == 0)
        return call->workspace->group.count > 0 && call->command->moves_through_steps &&
               !call_is_for_frames(call);
    return named > 1 && call->command->works_side_by_side;
}

static bool add_member(struct call *call, struct token token, struct group *group)
{
    const struct object *object = workspace_find(call->workspace, token.text, token.place, call->error);

    if (object == NULL)
        return false;
    if (group_place(group, object) > 0)
        return FAIL(call->error, token.place, ERROR_USAGE,
                    _("@%s is named twice.\nName each object once. Quote a key that starts with @."),
                    SHOW_TEXT(token.text));
    if (group->count == LARGEST_GROUP)
        return FAIL(call->error, token.place, ERROR_LIMIT,
                    _("At most %d objects fit side by side.\nLeave out @%s."), LARGEST_GROUP,
                    SHOW_TEXT(token.text));
    group->panes[group->count++] = workspace_pane(call->workspace, object);
    return true;
}

/* The tokens that name no object go into `others`. */
static bool find_members(struct call *call, const GArray *tokens, struct group *group, GArray *others)
{
    for (guint i = 0; i < tokens->len; i++) {
        struct token token = g_array_index(tokens, struct token, i);

        if (token.type != TOKEN_OBJECT)
            g_array_append_val(others, token);
        else if (!add_member(call, token, group))
            return false;
    }
    if (group->count == 0)
        *group = call->workspace->group;
    return true;
}

/* The member's report is owned by the report of the whole command. */
static struct call member_call(struct call *call, struct side_by_side *shared, struct object *object)
{
    g_autoptr(Report) report = report_new();
    struct call member = call_new(call->session, call->line, report, call->error);

    report_add_object(call->report, report);
    report_field(report, "name", value_text(object_name(object)));
    member.command = call->command;
    member.verb_place = call->verb_place;
    member.side_by_side = shared;
    g_ptr_array_add(member.objects, object);
    return member;
}

/* Puts the object's name before the error's message. Returns false. */
static bool blame(const struct call *member)
{
    struct error *error = member->error;
    g_autofree char *message = error->message;

    error->message = g_strdup_printf(_("@%s: %s"), SHOW_TEXT(object_name(member->objects->pdata[0])), message);
    return false;
}

static bool bind_members(struct call *members, size_t count, const GArray *tokens)
{
    for (size_t i = 0; i < count; i++)
        if (!call_bind_arguments(&members[i], tokens))
            return blame(&members[i]);
    if (params_find_if_declared(members->params, "out") != NULL)
        return FAIL(members->error, params_place(members->params, "out"), ERROR_CONFLICT,
                    _("out= takes the answers of only one object.\nRun the command once for each, with a file "
                      "of its own."));
    return true;
}

/* One member may have stopped at an earlier key than the others, so all go back to that key. */
static void bring_into_step(const struct group *group)
{
    g_autoptr(GArray) timeline = timeline_new(group);

    timeline_go_to(timeline, group, timeline_steps_shown(timeline, group));
}

static bool run_handlers(struct call *call, struct call *members, const struct group *group)
{
    if (call->command->moves_through_steps)
        return step_side_by_side(call, members, group);
    for (size_t i = 0; i < group->count; i++)
        if (!call->command->run(&members[i]))
            return blame(&members[i]);
    bring_into_step(group);
    return true;
}

static void draw_members(struct call *members, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (members[i].shown != NULL)
            pane_draw(members[i].shown, members[i].report);
}

static bool run_to_the_end(struct call *call, struct call *members, const struct group *group)
{
    if (!run_handlers(call, members, group))
        return false;
    if (call->command->always_draws)
        draw_members(members, group->count);
    if (work_was_stopped())
        return fail_as_interrupted(call->error);
    return true;
}

static bool run_all_or_none(struct call *call, struct call *members, const struct group *group)
{
    struct transaction transaction = workspace_begin(call->workspace);
    struct framing framings[LARGEST_GROUP] = {{0}};

    for (size_t i = 0; i < group->count; i++)
        framings[i] = (struct framing){group->panes[i]->view, group->panes[i]->viewport};
    if (run_to_the_end(call, members, group)) {
        workspace_commit(call->workspace, transaction);
        return true;
    }
    if (!workspace_roll_back(call->workspace, transaction, call->task))
        error_replace_hint(call->error, _("Part of the change went through, and `undo` takes it back."));
    else if (call->error->code == ERROR_INTERRUPTED)
        fail_as_interrupted(call->error);
    for (size_t i = 0; i < group->count; i++) {
        group->panes[i]->view = framings[i].view;
        group->panes[i]->viewport = framings[i].viewport;
    }
    return false;
}

static bool has_text(GPtrArray *texts, const char *text)
{
    return g_ptr_array_find_with_equal_func(texts, text, g_str_equal, NULL);
}

/* A note that every member has is given once, without a name. */
static void pass_on_note(struct report *report, const struct call *member, const char *note)
{
    bool is_omission = has_text(member->report->omissions, note), is_common = true;

    for (guint i = 0; i < report->objects->len; i++)
        is_common &= has_text(((struct report *)report->objects->pdata[i])->notes, note);
    if (!is_common)
        note = report_format(report, _("@%s: %s"), SHOW_TEXT(object_name(member->object)), note);
    if (is_omission && !has_text(report->omissions, note))
        report_omission(report, "%s", note);
    else
        report_note(report, "%s", note);
}

static void summarise(struct report *report, const struct call *members, const struct group *group)
{
    const char *results[LARGEST_GROUP] = {NULL};
    enum role role = ROLE_TEXT;

    if (members->action == NULL) {
        report_summary(report, ROLE_TEXT, _("Showing %s side by side."), group_names(group, report));
        return;
    }
    for (size_t i = 0; i < group->count; i++) {
        results[i] = members[i].result;
        if (members[i].report->summary_role == ROLE_WRONG)
            role = ROLE_WRONG;
    }
    report_summary(report, role, _("%s: %s."), members->action, report_list(report, results, group->count));
}

static void join_reports(struct call *call, struct call *members, const struct group *group)
{
    if (!call->command->always_draws && call_wants_picture(call))
        draw_members(members, group->count);
    call->shows_group = true;
    for (size_t i = 0; i < group->count; i++) {
        const struct report *report = members[i].report;

        group_add_picture(group, i, report, call->report);
        call->shows_group &= members[i].shown != NULL;
        for (guint j = 0; j < report->notes->len; j++)
            pass_on_note(call->report, &members[i], report->notes->pdata[j]);
    }
    summarise(call->report, members, group);
}

bool run_side_by_side(struct call *call, const GArray *tokens)
{
    g_autoptr(GArray) others = g_array_new(FALSE, FALSE, sizeof(struct token));
    struct side_by_side shared = {0};
    struct group group = {0};
    struct call members[LARGEST_GROUP] = {{0}};

    if (!find_members(call, tokens, &group, others))
        return false;
    shared.group = group;
    for (size_t i = 0; i < group.count; i++)
        members[i] = member_call(call, &shared, group.panes[i]->object);

    bool ok = bind_members(members, group.count, others) && run_all_or_none(call, members, &group);

    if (ok) {
        call->workspace->group = group;
        join_reports(call, members, &group);
    }
    for (size_t i = 0; i < group.count; i++)
        call_clear(&members[i]);
    source_free(shared.source);
    return ok;
}
