/* undo and redo. */
#include "app/commands/session/call.h"

static bool travel(struct call *call, bool backwards)
{
    const char *label = backwards ? workspace_undo(call->workspace, call->task, call->error)
                                  : workspace_redo(call->workspace, call->task, call->error);

    if (label == NULL)
        return false;
    report_field(call->report, "change", value_text(label));
    report_summary(call->report, ROLE_TEXT, backwards ? _("Undid `%s`.") : _("Redid `%s`."), SHOW_TEXT(label));
    call->shows_group = call->workspace->group.count > 0;
    if (!call->shows_group)
        call_show(call, call->workspace->current);
    return true;
}

static bool run_undo(struct call *call)
{
    return travel(call, true);
}

static bool run_redo(struct call *call)
{
    return travel(call, false);
}

const struct command UNDO_COMMAND = {
    .name = "undo",
    .usage = N_("undo"),
    .summary = N_("take back the last change"),
    .details =
        N_("Changes are new, add, remove, set, combine and drop, in whichever object. There is no limit."),
    .example = "new bloom\nadd apple\nundo",
    .run = run_undo,
};

const struct command REDO_COMMAND = {
    .name = "redo",
    .usage = N_("redo"),
    .summary = N_("make an undone change again"),
    .example = "new bloom\nadd apple\nundo\nredo",
    .run = run_redo,
};
