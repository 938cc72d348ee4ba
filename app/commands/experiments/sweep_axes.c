#include "app/commands/experiments/sweep_axes.h"

#include "app/commands/experiments/ranges.h"
#include "app/language/param_values.h"

enum { MOST_POINTS = 2500 };

/* In a sweep, n is the number of keys that are in, and not a filter's plan. */
static const struct param_spec KEYS_SPEC = {"n", PARAM_COUNT, NULL, N_("n is the number of keys"),
                                            0,   MOST_CELLS};

static const struct param_spec *spec_of(const struct call *call, const char *name)
{
    return g_str_equal(name, "n") && !kind_can(call->subject.kind, HAS_SIMILARITY)
               ? &KEYS_SPEC
               : spec_find(call->subject.kind->model.params, name);
}

/* A signer's first parameter is the length of its signatures. */
static const char *example_range(const struct call *call)
{
    if (!kind_can(call->subject.kind, HAS_SIMILARITY))
        return "n=10..100";
    return report_format(call->report, "%s=16..512", call->subject.kind->model.params->name);
}

static bool read_single(struct call *call, struct token token, struct sweep_setup *setup)
{
    const struct param_spec *spec = spec_of(call, token.name);

    if (spec == &KEYS_SPEC)
        return range_read(token, spec, NULL, NOWHERE, &setup->n, call->report, call->error);
    if (kind_can(call->subject.kind, HAS_SIMILARITY) && !spec_is_numeric(spec))
        return FAIL(call->error, token.place, ERROR_USAGE,
                    _("A sweep of documents holds only numbers fixed.\nFirst `set %s=%s`."), spec->name,
                    SHOW_TEXT(token.text));
    g_array_append_val(setup->overrides, token);
    return true;
}

static bool has_other_axis(const struct call *call, guint index)
{
    for (guint i = 0; i < call->ranges->len; i++) {
        struct token token = g_array_index(call->ranges, struct token, i);
        const struct param_spec *spec = spec_of(call, token.name);

        if (i != index && spec != NULL && (token_is_range(token, spec) || token_lists_choices(token, spec)))
            return true;
    }
    return false;
}

/* A parameter such as hash= takes a list as its one value. It is swept only if nothing else is, or if by= says
 * so. */
static bool is_swept_by_choice(const struct call *call, guint index)
{
    struct token token = g_array_index(call->ranges, struct token, index);
    const struct param_spec *spec = spec_of(call, token.name);
    const char *by = params_text(call->params, "by");

    if (!token_lists_choices(token, spec))
        return false;
    if (spec->type == PARAM_CHOICE || (by != NULL && g_ascii_strcasecmp(by, spec->name) == 0))
        return true;
    return !has_other_axis(call, index);
}

static bool read_choices(struct call *call, struct token token, struct sweep_axis *named)
{
    if (named->name != NULL)
        return FAIL(call->error, token.place, ERROR_LIMIT,
                    _("A sweep compares the choices of only one parameter.\nGive %s= or %s= a single value."),
                    named->name, token.name);
    return choices_read(token, spec_of(call, token.name), named, call->report, call->error);
}

/* The choices become the axis after the `ranges` numeric ones. */
static bool place_choices(struct call *call, struct sweep *sweep, struct sweep_axis named, size_t ranges)
{
    const char *by = params_text(call->params, "by");

    if (by != NULL && (named.name == NULL || g_ascii_strcasecmp(by, named.name) != 0))
        return FAIL(call->error, params_place(call->params, "by"), ERROR_USAGE,
                    _("by=%s names no list of choices in this command.\nFor example: `sweep hash=bytesum,xxh3 "
                      "n=10..100 by=hash`."),
                    SHOW_TEXT(by));
    if (named.name == NULL)
        return true;
    if (ranges > 1)
        return FAIL(call->error, call->verb_place, ERROR_LIMIT,
                    _("The choices of %s= go with only one range.\nGive %s= or %s= a single value."),
                    named.name, sweep->x.name, sweep->y.name);
    if (ranges == 1 && named.count > MOST_CURVES)
        return FAIL(
            call->error, call->verb_place, ERROR_LIMIT,
            _("A chart has room for %d curves.\nList fewer choices of %s=, or give %s= a single value."),
            MOST_CURVES, named.name, sweep->x.name);
    if (ranges == 0)
        sweep->x = named;
    else
        sweep->y = named;
    return true;
}

static bool check_name(struct call *call, guint index)
{
    struct token token = g_array_index(call->ranges, struct token, index);
    const struct param_spec *spec = spec_of(call, token.name);

    if (spec == NULL)
        return FAIL(call->error, token.place, ERROR_UNKNOWN, _("%s has no parameter n=.\nTry `sweep %s`."),
                    call->subject.kind->name, example_range(call));
    for (guint i = 0; i < index && !spec_repeats(spec); i++)
        if (g_str_equal(g_array_index(call->ranges, struct token, i).name, token.name))
            return FAIL(call->error, token.place, ERROR_CONFLICT, _("%s= is given twice.\nKeep one of them."),
                        token.name);
    return true;
}

static bool read_ranges(struct call *call, struct sweep *sweep, struct sweep_setup *setup)
{
    g_auto(GStrv) steps =
        split_at_commas(params_has(call->params, "step") ? params_text(call->params, "step") : "");
    struct sweep_axis named = {0};
    size_t count = 0;

    for (guint i = 0; i < call->ranges->len; i++) {
        struct token token = g_array_index(call->ranges, struct token, i);
        const struct param_spec *spec = spec_of(call, token.name);
        struct sweep_axis *axis = count == 0 ? &sweep->x : &sweep->y;

        if (!check_name(call, i))
            return false;
        if (is_swept_by_choice(call, i)) {
            if (!read_choices(call, token, &named))
                return false;
            continue;
        }
        if (!token_is_range(token, spec)) {
            if (!read_single(call, token, setup))
                return false;
            continue;
        }
        if (count == 2)
            return FAIL(call->error, token.place, ERROR_LIMIT,
                        _("This is a third range.\nA sweep takes one, or two for a heat map."));
        if (!range_read(token, spec, count < g_strv_length(steps) ? steps[count] : NULL,
                        params_place(call->params, "step"), axis, call->report, call->error))
            return false;
        if (spec == &KEYS_SPEC) {
            setup->n = *axis;
            setup->n_stride = count == 0 ? 1 : sweep->x.count;
        }
        count++;
    }
    if (!place_choices(call, sweep, named, count))
        return false;
    if (sweep->x.name == NULL)
        return FAIL(call->error, call->verb_place, ERROR_USAGE,
                    _("sweep needs a range.\nGive one, as in `sweep %s`."), example_range(call));
    if (sweep->x.count * sweep->y.count > MOST_POINTS)
        return FAIL(call->error, call->verb_place, ERROR_LIMIT,
                    _("That is more than %s points.\nTake larger steps, as in step=x2,1."),
                    SHOW_COUNT(MOST_POINTS));
    return true;
}

/* An empty filter is studied at the load that it was planned for. */
static bool choose_load(struct call *call, struct sweep_setup *setup)
{
    if (setup->n.count > 0 || object_n(call->object) > 0 || kind_can(call->subject.kind, HAS_SIMILARITY))
        return true;
    if (params_find_if_declared(setup->fixed, "n") == NULL)
        return FAIL(call->error, call->verb_place, ERROR_MISSING,
                    _("%s is empty, so there is nothing to measure.\nAdd keys first, or give n= for that many "
                      "random ones."),
                    SHOW_TEXT(object_name(call->object)));
    setup->n = (struct sweep_axis){.values = report_allocate(call->report, 1, sizeof(double)), .count = 1};
    setup->n.values[0] = params_real(setup->fixed, "n");
    return true;
}

bool sweep_read_axes(struct call *call, struct sweep *sweep, struct sweep_setup *setup)
{
    return read_ranges(call, sweep, setup) && choose_load(call, setup);
}

static bool assign(struct call *call, Params *params, struct sweep_axis axis, size_t index)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];

    if (axis.name == NULL || spec_of(call, axis.name) == &KEYS_SPEC)
        return true;
    if (axis.choices != NULL)
        return params_parse(params, spec_of(call, axis.name), axis.choices[index], call->verb_place,
                            call->error);
    return params_parse(params, spec_of(call, axis.name),
                        g_ascii_formatd(text, sizeof text, "%.17g", axis.values[index]), call->verb_place,
                        call->error);
}

Params *sweep_params_at(const struct study *study, const struct sweep_setup *setup, size_t point)
{
    struct call *call = study->call;
    g_autoptr(Params) params = params_copy(setup->fixed);
    const struct sweep *sweep = &study->sweep;

    for (guint i = 0; i < setup->overrides->len; i++) {
        struct token token = g_array_index(setup->overrides, struct token, i);

        if (!params_parse(params, spec_of(call, token.name), token.text, token.place, call->error))
            return NULL;
    }
    if (!assign(call, params, sweep->x, point % sweep->x.count) ||
        !assign(call, params, sweep->y, point / sweep->x.count))
        return NULL;
    if (params_declares(params, "p") && params_typed(params, "p") &&
        !params_has(params, "n")) /* The rate is planned for the keys at hand. */
        params_derive(
            params, spec_find(call->subject.kind->model.params, "n"),
            MAX(setup->n.count > 0 ? (uint64_t)setup->n.values[setup->n.count - 1] : object_n(call->object),
                1));
    return kind_resolve(call->subject.kind, params, call->error) ? g_steal_pointer(&params) : NULL;
}
