/* stats: an object's parameters and figures. */
#include "app/commands/session/call.h"
#include "app/model/notes.h"

static bool run_stats(struct call *call)
{
    const struct object *object = call->object;
    const struct kind *kind = object_kind(object);
    struct table *settings = panel_facts(report_panel(call->report, "parameters", BELOW, 2, _("Parameters")));
    struct table *facts = panel_facts(report_panel(call->report, "figures", BESIDE, 1, _("Figures")));

    report_field(call->report, "name", value_text(object_name(object)));
    report_field(call->report, "kind", value_text(kind->name));
    for (const struct param_spec *spec = kind->model.params; spec->name != NULL; spec++) {
        const struct param *param = params_find(object_params(object), spec->name);
        const char *id = g_str_equal(spec->name, "n") ? "capacity" : spec->name;

        if (param != NULL)
            table_fact(settings, id, id, param_value(param), NULL);
        else
            report_field(call->report, id, value_none());
    }
    table_fact(facts, "n", kind_can(kind, HAS_SIMILARITY) ? _("documents n") : _("keys n"),
               value_count(object_n(object)), NULL);
    table_fact(facts, "bytes", kind_can(kind, HAS_SIMILARITY) ? _("signatures") : _("memory"),
               value_bytes(object_bytes(object)), NULL);
    kind->model.stats(object, facts);
    report_summary(call->report, ROLE_TEXT, _("%s holds %s in %s."), SHOW_TEXT(object_name(object)),
                   COUNTED_AS(object_n(object), object_noun(object)), SHOW_BYTES(object_bytes(object)));
    object_note_state(object, call->report);
    call->report->scrolls = true;
    return true;
}

const struct command STATS_COMMAND = {
    .name = "stats",
    .usage = N_("stats"),
    .summary = N_("give the object's parameters and figures"),
    .example = "new bloom n=1000 p=1%\nadd random=800\nstats",
    .target = ONE_OBJECT,
    .run = run_stats,
};
