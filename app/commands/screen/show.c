/* show: choosing the view, the cells in it, and whether the code stands beside it. */
#include "app/commands/session/call.h"
#include "app/language/number.h"
#include "app/language/param_values.h"

#include "core/base/bit_length.h"

enum { WORD = 32, ZOOM_STEP = 4, CLOSE_UP = 128 };

static const char CODE_VIEW[] = "code";

static const struct param_spec SHOW_PARAMS[] = {
    {"at", PARAM_COUNT, NULL, N_("the cell, or the signature's slot, to bring into view")},
    {"from", PARAM_COUNT, NULL, N_("the first cell to have in view")},
    {"zoom", PARAM_TEXT, NULL, N_("in, out, all, or how many cells to have in view; 32 is one word")},
    {"bits", PARAM_COUNT, NULL, N_("minhash: the width of SVE's vectors in `show lanes`"), 128, 2048,
     .multiple = 128},
    {"code", PARAM_FLAG, NULL, N_("on or off: whether the C code of the current step is shown")},
    {NULL},
};

static uint64_t power_of_two_above(uint64_t number)
{
    return number <= 1 ? 1 : UINT64_C(1) << bit_length(MIN(number, MOST_CELLS) - 1);
}

static bool choose_span(struct call *call, uint64_t size, uint64_t *span)
{
    const char *zoom = params_text(call->params, "zoom");
    struct number number;

    if (zoom == NULL)
        *span = *span >= size && size > 1024 ? CLOSE_UP : *span;
    else if (g_ascii_strcasecmp(zoom, "in") == 0)
        *span /= ZOOM_STEP;
    else if (g_ascii_strcasecmp(zoom, "out") == 0)
        *span = MIN(*span, size / ZOOM_STEP + 1) * ZOOM_STEP;
    else if (g_ascii_strcasecmp(zoom, "all") == 0)
        *span = size;
    else if (number_parse(zoom, &number) && number.is_whole && !number.is_negative && number.whole > 0)
        *span = number.whole;
    else
        return FAIL(
            call->error, params_place(call->params, "zoom"), ERROR_NUMBER,
            _("zoom=%s is not a zoom.\nUse in, out, all, or the number of cells to see, such as zoom=256."),
            SHOW_TEXT(zoom));
    *span = power_of_two_above(MAX(*span, WORD));
    return true;
}

/* The cell that a zoom keeps in sight. It is the last one touched, or else the first one in use, or else the
 * one in the middle. */
static uint64_t point_of_interest(const struct pane *pane, uint64_t span)
{
    struct cells cells = object_cells(pane->object);
    struct key_steps current = pane_current_key(pane);
    uint64_t first = pane->viewport.first < cells.count ? pane->viewport.first : 0;
    uint64_t cell = current.shown > 0 ? current.steps[current.shown - 1].probe.cell : UINT64_MAX;

    if (cell - first >= span || cell >= cells.count)
        cell = cells.next(cells.owner, first);
    if (cell - first < span && cell < cells.count)
        return cell;
    return MIN(first + span / 2, cells.count - 1);
}

/* `place` is the parameter that says where to look: at= or from=. */
static bool move_over_cells(struct call *call, const char *place)
{
    struct viewport *viewport = &call->pane->viewport;
    uint64_t size = object_width(call->object);
    uint64_t old_span = viewport->span > 0 ? viewport->span : power_of_two_above(size), span = old_span;

    if (!choose_span(call, size, &span))
        return false;

    uint64_t at = params_has(call->params, place) ? params_whole(call->params, place)
                                                  : point_of_interest(call->pane, old_span);
    uint64_t alignment = params_has(call->params, "from") ? WORD : span;

    *viewport = span >= size ? (struct viewport){0} : (struct viewport){at - at % alignment, span};
    report_field(call->report, "first", value_index(viewport->first));
    report_field(call->report, "last", value_index(MIN(viewport->first + span, size) - 1));
    return true;
}

static bool move_viewport(struct call *call)
{
    const char *place = params_has(call->params, "from") ? "from" : "at";
    uint64_t at = params_whole(call->params, place), size = object_width(call->object);

    if (!params_exclude(call->params, "at", "from", _("Give one of them."), call->error))
        return false;
    if (at >= size)
        return FAIL(call->error, params_place(call->params, place), ERROR_RANGE,
                    _("There is no cell %s here.\nThey run from 0 to %s."), SHOW_INDEX(at),
                    SHOW_INDEX(size - 1));
    if (object_can(call->object, HAS_CELLS))
        return move_over_cells(call, place);
    if (params_has(call->params, "zoom"))
        return REFUSE(call, _("%s has nothing to zoom into.\nat= chooses the first slot shown."), A_KIND(call));
    call->pane->viewport.first = at;
    return true;
}

/* Leaves `*view` as it is if the command names none. Every kind has CODE_VIEW, beside its own views. */
static bool read_view(struct call *call, const char **view)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    uint64_t index = 0;

    if (call->words->len == 0)
        return true;
    for (const char *const *name = object_kind(call->object)->view.names; name != NULL && *name != NULL; name++)
        g_ptr_array_add(names, (void *)*name);
    g_ptr_array_add(names, (void *)CODE_VIEW);
    g_ptr_array_add(names, NULL);
    if (!choose(call_word(call, 0).text, (const char *const *)names->pdata, _("view"), call_word(call, 0).place,
                &index, call->error))
        return false;
    *view = names->pdata[index];
    return true;
}

static bool check_view(struct call *call, const char *view)
{
    if (params_has(call->params, "bits") &&
        (view == NULL || g_strcmp0(view, object_kind(call->object)->view.vector_view) != 0))
        return FAIL(call->error, params_place(call->params, "bits"), ERROR_CONFLICT,
                    _("bits= is the width of a vector.\nIn a minhash, try `show lanes bits=512`."));
    if (view == CODE_VIEW && params_has(call->params, "code") && params_whole(call->params, "code") == 0)
        return FAIL(call->error, params_place(call->params, "code"), ERROR_CONFLICT,
                    _("This asks both to show the code and to hide it.\nUse `show code` or `show code=off`."));
    return true;
}

/* Whether a `show` that names none of the kind's views stays in the same view, and at the same step. A move
 * does, unless it is over cells that this view does not show. So does turning the code on or off. */
static bool keeps_view(const struct call *call, bool moves, bool switches_code)
{
    if (moves)
        return !object_can(call->object, HAS_CELLS) || pane_shows(call->pane, "cells");
    return switches_code;
}

static bool run_show(struct call *call)
{
    struct pane *pane = call->pane;
    bool moves =
        params_has(call->params, "at") || params_has(call->params, "from") || params_has(call->params, "zoom");
    const char *view = NULL;

    if (!read_view(call, &view) || !check_view(call, view))
        return false;
    if (moves && !move_viewport(call))
        return false;

    bool switches_code = view == CODE_VIEW || params_has(call->params, "code");

    if (switches_code)
        pane->shows_code = view == CODE_VIEW || params_whole(call->params, "code") != 0;
    if (view == CODE_VIEW)
        view = NULL;
    if (view != NULL || !keeps_view(call, moves, switches_code)) {
        pane->view = view;
        pane_end_walkthrough(pane);
    } else if (switches_code && pane->shows_code) {
        pane_prepare_playback(pane);
    }
    if (params_has(call->params, "bits"))
        pane->vector_bits = (size_t)params_whole(call->params, "bits");
    pane_report_code(pane, call->report);
    call_show(call, call->object);
    return true;
}

const struct command SHOW_COMMAND = {
    .name = "show",
    .usage = N_("show [VIEW|code] at=CELL zoom=in|out|all|N"),
    .summary = N_("draw the object; pan and zoom"),
    .details =
        N_("Cells that outnumber the screen are drawn as a map of their density. A kind's other views are "
           "in its help. `show code` adds the C function that ran, with the line of the current step marked. "
           "It stays until `show code=off`."),
    .example = "new bitmap m=2^24\nadd random=5000 dist=zipf\nadd 1000000\nshow at=1000000 zoom=256",
    .target = ONE_OBJECT,
    .most_words = 1,
    .words = WORDS_VIEW,
    .params = {SHOW_PARAMS},
    .always_draws = true,
    .works_side_by_side = true,
    .run = run_show,
};
