#include "app/frontends/shared/actions.h"

#include "app/commands/session/script.h"
#include "core/base/bit_length.h"

#include <inttypes.h>

/* Cells move by the number that are in view, and the slots of a signature by a few. */
static char *pan(const struct pane *pane, bool forwards)
{
    enum { SLOTS = 4 };
    bool has_cells = object_can(pane->object, HAS_CELLS);
    uint64_t stride = has_cells ? pane->viewport.span : SLOTS, first = pane->viewport.first;
    bool is_at_the_end = forwards ? first + stride >= object_width(pane->object) : first == 0;

    if (stride > 0 && !is_at_the_end)
        first = forwards ? first + stride : first - MIN(stride, first);
    else if (has_cells)
        return g_strdup("show");
    return g_strdup_printf("show at=%" PRIu64, first);
}

char *action_command(const struct session *session, enum user_action action)
{
    const struct pane *pane = session_pane(session);

    switch (action) {
    case USER_NEXT:
        return g_strdup(script_is_waiting(session) ? "turn" : "step");
    case USER_PREVIOUS:
        return g_strdup(script_is_waiting(session) ? "turn back" : "back");
    case USER_STEP:
        return g_strdup("step");
    case USER_BACK:
        return g_strdup("back");
    case USER_PLAY:
        return g_strdup("play");
    case USER_UNDO:
        return g_strdup("undo");
    case USER_ZOOM_IN:
        return pane != NULL ? g_strdup("show zoom=in") : NULL;
    case USER_ZOOM_OUT:
        return pane != NULL ? g_strdup("show zoom=out") : NULL;
    case USER_PAN_ON:
    case USER_PAN_BACK:
        return pane != NULL ? pan(pane, action == USER_PAN_ON) : NULL;
    }
    return NULL;
}

const char *enter_command(struct session *session)
{
    if (script_is_waiting(session))
        return "turn";
    /* TRANSLATORS: The command that Enter stands for among questions. Give one of its typed names. */
    return session_quiz(session)->round != NULL ? C_("a command", "next") : NULL;
}

/* Returns the next of ... 8, 12, 16, 24, 32, 48 ... above or below a size. */
static uint64_t next_size(uint64_t size, bool upwards)
{
    uint64_t power = UINT64_C(1) << (bit_length(size - !upwards) - 1), between = power + power / 2;

    if (upwards)
        return size < between ? between : 2 * power;
    return size > between ? between : power;
}

char *nudge_command(const struct param *param, bool upwards)
{
    const struct param_spec *spec = param->spec;
    uint64_t value = param->whole, unit = MAX(spec->multiple, 1);
    uint64_t least = MAX(spec->least, spec->type != PARAM_SEED),
             most = spec->most != 0 ? spec->most : UINT64_MAX;

    if (value == (upwards ? most : least))
        return NULL;
    if (spec->type == PARAM_SEED || most <= PROBES_MAX || value < 4 * unit)
        value = upwards ? value + unit : value - unit;
    else
        value = CLAMP(next_size(value / unit, upwards) * unit, spec->least, most);
    return g_strdup_printf("set %s=%" PRIu64, spec->name, value);
}

char *open_kind_command(const struct workspace *workspace, const char *kind)
{
    guint count = workspace->objects->len, current = 0;

    g_ptr_array_find(workspace->objects, workspace->current, &current);
    for (guint i = 1; i <= count; i++) {
        const struct object *object = workspace->objects->pdata[(current + i) % count];

        if (g_str_equal(object_kind(object)->name, kind)) {
            GString *command = g_string_new("use ");

            append_word(command, object_name(object));
            return g_string_free(command, FALSE);
        }
    }
    return g_strconcat("new ", kind, NULL);
}
