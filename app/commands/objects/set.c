/* set: the same keys under other parameters. */
#include "app/commands/session/call.h"
#include "app/model/build.h"
#include "app/model/notes.h"
#include "app/model/recording.h"
#include "app/model/setters.h"

#include <math.h>

/* Lists the changes, as in "k 3 → 4, m 64 → 96". Returns NULL if there are none. */
static const char *describe_changes(struct report *report, struct recipe before, const Params *after)
{
    g_autoptr(GString) text = g_string_new(NULL);

    for (const struct param_spec *spec = before.kind->model.params; spec->name != NULL; spec++) {
        const struct param *old = params_find(before.params, spec->name), *new = params_find(after, spec->name);

        if (new == NULL || (old != NULL && !params_differ(spec, before.params, after)))
            continue;
        g_string_append_printf(text, "%s%s ", text->len > 0 ? ", " : "", spec->name);
        if (old != NULL)
            g_string_append_printf(text, "%s → %s", value_show(param_value(old)).text,
                                   value_show(param_value(new)).text);
        else
            g_string_append_printf(text, "= %s", value_show(param_value(new)).text);
    }
    return text->len > 0 ? report_format(report, "%s", text->str) : NULL;
}

/* Where a key goes may depend on the keys before it, so both layouts are filled again, side by side. */
static bool count_moved(struct call *call, const struct object *rebuilt, double *moved)
{
    struct task *task = call->task;
    g_autoptr(Object) old = object_build_empty(object_recipe(call->object), BUILD_BARE, task, call->error);

    if (old == NULL)
        return false;

    g_autoptr(Object) new = object_build_empty(object_recipe(rebuilt), BUILD_BARE, task, call->error);

    if (new == NULL)
        return false;

    bool old_has_formulas = object_domain(call->object).type == KEYS_INTEGERS;
    const struct exact_set *truth = old_has_formulas ? object_truth(call->object) : object_truth(rebuilt);
    struct key keys[STREAM_BATCH];
    size_t numbers[STREAM_BATCH], next = 0, total = 0, different = 0;

    for (size_t count = 0; (count = truth_members(truth, &next, keys, numbers)) > 0; total += count) {
        if (!task_continue(task, _("Following the keys"), (double)next, (double)truth->keys.count, call->error))
            return false;
        for (size_t i = 0; i < count; i++)
            different += place_key(old, keys[i]) != place_key(new, keys[i]);
    }
    *moved = (double)different / (double)total;
    return true;
}

/* A question that was on screen is asked again, so that its answer can be watched as a parameter moves. */
static void ask_again(struct call *call, struct object *rebuilt)
{
    struct key_steps current = pane_current_key(call->pane);

    if (current.verb != VERB_TEST)
        return;

    struct error ignored = {0};
    g_autoptr(Source) source = source_of_word(current.key);
    g_autoptr(KeyStream) stream =
        key_stream_open(source, object_domain(rebuilt), _("Testing"), call->task, &ignored);
    struct keys key;

    if (stream != NULL && key_stream_next(stream, 1, &key, &ignored) == READ_OK)
        record_test(rebuilt, key);
    error_clear(&ignored);
}

static bool names_a_parameter(const Params *params)
{
    for (size_t i = 0; i < params_count(params); i++)
        if (params_at(params, i)->origin == ORIGIN_TYPED)
            return true;
    return false;
}

static void summarise(struct call *call, const char *changes, double moved)
{
    const struct object *object = call->object;
    const struct kind *kind = object_kind(object);
    uint64_t n = object_n(object);
    struct shown contents = value_show_quantity(n, object_noun(object));

    if (kind_can(kind, CAN_ROUTE) && n > 0)
        report_summary(call->report, ROLE_TEXT, _("%s. Rebuilt from %s; %s of them moved."), changes,
                       contents.text, SHOW_RATE(moved));
    else if (kind_can(kind, HAS_FALSE_POSITIVES) && n > 0 && !isnan(object_theory(object)))
        report_summary(call->report, ROLE_TEXT, _("%s. Rebuilt from %s; in theory it is wrong %s of the time."),
                       changes, contents.text, SHOW_RATE(object_theory(object)));
    else
        report_summary(call->report, ROLE_TEXT, _("%s. Rebuilt from %s."), changes, contents.text);
    if (kind_can(kind, CAN_ROUTE))
        report_field(call->report, "moved", value_rate(moved));
    for (size_t i = 0; i < params_count(object_params(object)); i++) {
        const struct param *param = params_at(object_params(object), i);

        report_field(call->report, g_str_equal(param->spec->name, "n") ? "capacity" : param->spec->name,
                     param_value(param));
    }
    report_field(call->report, "n", value_count(n));
    object_note_state(object, call->report);
}

static void describe_for_group(struct call *call, const char *changes, double moved)
{
    struct shown name = value_show(value_text(object_name(call->object)));

    call->action = _("Rebuilt from the same keys");
    if (changes == NULL)
        call->result = report_format(call->report, _("%s is as it was"), name.text);
    else if (object_can(call->object, CAN_ROUTE) && object_n(call->object) > 0)
        call->result = report_format(call->report, _("%s has %s (%s of its keys moved)"), name.text, changes,
                                     SHOW_RATE(moved));
    else
        call->result = report_format(call->report, _("%s has %s"), name.text, changes);
}

static bool run_set(struct call *call)
{
    struct object *object = call->object;
    double moved = 0;

    if (!names_a_parameter(call->kind_params))
        return FAIL(call->error, call->verb_place, ERROR_USAGE,
                    _("set needs a parameter.\nName one, as in `set %s=%s`; `help %s` lists them."),
                    call->subject.kind->model.params->name, call->subject.kind->model.params->fallback,
                    call->subject.kind->name);
    if (!kind_resolve(call->subject.kind, call->kind_params, call->error))
        return false;

    g_autoptr(Object) rebuilt =
        object_build((struct recipe){call->subject.kind, call->kind_params, object_recipe(object).last},
                     BUILD_FULL, call->task, call->error);

    if (rebuilt == NULL || (kind_can(call->subject.kind, CAN_ROUTE) && !count_moved(call, rebuilt, &moved)))
        return false;

    const char *changes = describe_changes(call->report, object_recipe(object), call->kind_params);

    ask_again(call, rebuilt);
    workspace_replace(call->workspace, object, g_steal_pointer(&rebuilt), call->line);
    pane_follow_steps(call->pane);
    if (changes != NULL)
        pane_announce_change(call->pane, changes);
    summarise(call, changes != NULL ? changes : _("Nothing differs"), moved);
    describe_for_group(call, changes, moved);
    call_show(call, object);
    return true;
}

const struct command SET_COMMAND = {
    .name = "set",
    .motion = MOTION_CHANGE,
    .usage = N_("set name=value..."),
    .summary = N_("rebuild from the same keys with other parameters"),
    .details = N_("It takes the parameters of the object's kind. In the full screen, on an empty line, [ and ] "
                  "choose a parameter and Left and Right change it."),
    .example = "new bloom m=128 k=2\nadd random=20\nset k=4\nset n=20 p=1%",
    .target = ONE_OBJECT,
    .kind_params = KIND_OF_OBJECT,
    .works_side_by_side = true,
    .run = run_set,
};
