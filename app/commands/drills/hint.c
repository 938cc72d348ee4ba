/* hint: some help with the open question. */
#include "app/commands/drills/asking.h"

static bool run_hint(struct call *call)
{
    struct round *round = session_quiz(call->session)->round;

    if (!session_quiz(call->session)->is_open || !round->is_shown)
        return FAIL(call->error, call->verb_place, ERROR_REFUSED,
                    _("No question is open.\n`study` asks one, and `next` brings the next."));
    if (round->type == ROUND_INTERVIEW)
        return FAIL(call->error, call->verb_place, ERROR_REFUSED,
                    _("An interview has no hints.\n`answer` alone passes."));

    const char *hint = round_question(round)->hint;

    if (hint[0] == '\0')
        return FAIL(call->error, call->verb_place, ERROR_MISSING,
                    _("This question has no hint.\n`answer` alone shows the solution."));
    if (round->misses == 0 && !round->has_hint)
        round_record(call, round, false);
    round->has_hint = true;
    report_drill(call->report, round);
    report_field(call->report, "hint", value_text(hint));
    panel_question(call->report, round);
    report_summary(call->report, ROLE_TEXT, _("Hint: %s"), hint);
    return true;
}

const struct command HINT_COMMAND = {
    .name = "hint",
    .usage = N_("hint"),
    .summary = N_("get some help with the open question"),
    .details = N_("A question with a hint counts as missed, so `study` brings it back soon."),
    .example = "drill phones seed=7\nhint",
    .run = run_hint,
};
