#include "app/commands/drills/round.h"

#include "app/commands/drills/history.h"
#include "app/commands/session/lecturing.h"
#include "app/commands/session/script.h"

#include <errno.h>

struct round *round_new(enum round_type type, struct catalogue *catalogue, uint64_t seed)
{
    struct round *round = g_new(struct round, 1);

    *round = (struct round){type, catalogue, seed, .stage = STAGE_COUNT, .owner = report_new()};
    round->exchanges = report_array(round->owner, sizeof(struct exchange));
    return round;
}

void round_free(struct round *round)
{
    variant_free(round->variant);
    catalogue_free(round->catalogue);
    report_free(round->owner);
    g_free(round);
}

/* A lesson's last page suggests drills, and Enter must then bring the next question. */
static void leave_finished_lecture(struct session *session)
{
    const struct lecture *lecture = session_lecture(session);

    if (lecture != NULL && script_is_waiting(session) && lecture->page + 1 == lecture->pages->len)
        script_end_all(session);
}

void round_install(struct call *call, struct round *round)
{
    leave_finished_lecture(call->session);
    quiz_end(session_quiz(call->session));
    *session_quiz(call->session) = (struct quiz){round, round_free, round->stage < STAGE_COUNT};
}

static bool go_to(struct call *call, struct round *round, unsigned stage)
{
    while (stage < STAGE_COUNT && round->variant->questions[stage].text == NULL)
        stage++;
    round->stage = (enum stage_of_drill)stage;
    round->misses = 0;
    round->has_hint = false;
    round->is_shown = false;
    round->asked_at = g_get_monotonic_time();
    if (session_quiz(call->session)->round == round)
        session_quiz(call->session)->is_open = stage < STAGE_COUNT;
    return stage < STAGE_COUNT;
}

bool round_pose(struct call *call, struct round *round, const struct drill *drill, enum stage_of_drill stage)
{
    struct variant *variant = variant_pose(drill, random_for_seed(drill, round->seed), FOR_PRACTICE, call);

    if (variant == NULL)
        return false;
    variant_free(round->variant);
    round->variant = variant;
    round->number++;
    round->has_recorded = false;
    return go_to(call, round, stage);
}

bool round_advance(struct call *call, struct round *round)
{
    return go_to(call, round, round->stage + 1);
}

void round_record(struct call *call, struct round *round, bool is_right)
{
    if (call->task->is_guest || session_settings(call->session)->is_rehearsing)
        return;
    if (!history_record(round->variant->drill->name, !round->has_recorded, is_right))
        report_omission(call->report,
                        _("Your progress could not be kept: %s. Check that ~/.local/state can be written to."),
                        describe_errno(errno));
    round->has_recorded = true;
}

uint64_t round_seed(struct call *call)
{
    if (params_has(call->params, "seed"))
        return params_whole(call->params, "seed");
    return session_settings(call->session)->is_interactive ? (uint64_t)g_random_int_range(1, 10000) : 1;
}
