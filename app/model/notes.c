#include "app/model/notes.h"

#include <math.h>

static void note_reduction(const struct object *object, struct report *report)
{
    struct key_domain domain = object_domain(object);
    const GArray *steps = object_trace(object)->steps;

    if (domain.type != KEYS_INTEGERS || domain.hashing == NULL || object_can(object, CAN_BUILD))
        return;
    for (guint i = 0; i < steps->len; i++) {
        struct probe probe = g_array_index(steps, struct step, i).probe;
        char digits[GENERATED_KEY_BYTES + 1] = "";

        if (probe.hash == probe.cell || probe.index >= domain.hashing->k ||
            domain.hashing->formulas[probe.index].count == 1 ||
            formula_reduce((int64_t)probe.hash, domain.hashing->m) != probe.cell)
            continue;
        digits[spell_integer((int64_t)probe.hash, 0, digits)] = '\0';
        report_note(report, _("Formula %u gave %s, outside 0..%s, so it was reduced mod m, to %s."),
                    probe.index + 1, digits, SHOW_INDEX(domain.hashing->m - 1), SHOW_INDEX(probe.cell));
        return;
    }
}

void note_short_texts(const struct object *object, struct document_pair pair, struct report *report)
{
    const struct similarity *similarity = &object_kind(object)->model.similarity;

    if (MIN(pair.first->unit_count, pair.second->unit_count) < similarity->theory.least_units)
        report_note(report, "%s", _(similarity->theory.bias));
}

void note_no_theory(struct report *report)
{
    report_note(report,
                _("No theory is given, because the formula does not hold after op=and. A bit survives if "
                  "any key set it in each filter, so more bits are set than the shared keys would set."));
}

/* n is only an estimate here, so a little too much means nothing. */
static void note_load_of_cells(const struct object *object, uint64_t n, uint64_t capacity,
                               struct report *report)
{
    if (capacity > 0 && n > capacity + capacity / 10)
        report_omission(
            report, _("Warning: overfull. It was planned for %s; with about %s, it is wrong %s of the time."),
            COUNTED(capacity, "%s key", "%s keys"), SHOW_COUNT(n), SHOW_RATE(object_theory(object)));
}

static void note_load_of_filter(const struct object *object, struct report *report)
{
    uint64_t n = object_n(object), capacity = params_whole(object_params(object), "n");

    if (isnan(object_theory(object)))
        note_no_theory(report);
    else if (object_truth(object)->lacks_loaded_keys)
        note_load_of_cells(object, n, capacity, report);
    else if (capacity > 0 && n > capacity)
        report_omission(
            report,
            _("Warning: overfull. It was planned for %s at %s; with %s, it is wrong %s of the time. Try "
              "`set n=%s`."),
            COUNTED(capacity, "%s key", "%s keys"),
            SHOW_RATE(recipe_theory(object_recipe(object), (double)capacity)), SHOW_COUNT(n),
            SHOW_RATE(object_theory(object)), SHOW_INDEX(n));
}

void object_note_state(const struct object *object, struct report *report)
{
    note_reduction(object, report);
    if (object_kind(object)->model.note != NULL)
        object_kind(object)->model.note(object, report);
    if (object_can(object, HAS_FALSE_POSITIVES) && !object_can(object, CAN_BUILD))
        note_load_of_filter(object, report);
    if (object_truth(object)->lacks_loaded_keys)
        report_note(report, _("Its cells came from a file, without their keys. So the truth is unknown, and n "
                              "is an estimate."));
    else if (object_truth(object)->is_incomplete)
        report_note(report,
                    _("Only the first %s keys are kept exactly. For the others the truth is unknown, and n may "
                      "count a repeated key twice."),
                    SHOW_COUNT(TRUTH_KEYS));
}

const char *describe_params(struct report *report, struct recipe recipe)
{
    g_autoptr(GString) text = g_string_new(NULL);

    for (const struct param_spec *spec = recipe.kind->model.params; spec->name != NULL; spec++) {
        const struct param *param = params_find(recipe.params, spec->name);

        if (param != NULL && (param->origin != ORIGIN_DEFAULT || spec == recipe.kind->model.params))
            g_string_append_printf(text, "%s%s=%s", text->len > 0 ? " " : "", spec->name,
                                   value_show(param_value(param)).text);
    }
    return report_format(report, "%s", text->str);
}
