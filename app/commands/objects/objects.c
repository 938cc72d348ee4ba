/* new, use, list and drop. */
#include "app/commands/session/call.h"
#include "app/model/build.h"
#include "app/model/notes.h"

static void identify(struct call *call, const struct object *object)
{
    report_field(call->report, "name", value_text(object_name(object)));
    report_field(call->report, "kind", value_text(object_kind(object)->name));
}

static bool run_new(struct call *call)
{
    struct token wanted = call->words->len > 1 ? call_word(call, 1) : (struct token){0};
    g_autofree char *name = call_name_new_object(call, wanted.text, call->subject.kind->name, wanted.place);

    if (call_is_restoring(call)) /* The parameters were resolved before they were saved. */
        params_settle(call->kind_params);
    if (name == NULL || !kind_resolve(call->subject.kind, call->kind_params, call->error))
        return false;

    struct object *object = object_build((struct recipe){call->subject.kind, call->kind_params, NULL},
                                         BUILD_FULL, call->task, call->error);

    if (object == NULL)
        return false;
    object_rename(object, name);
    call_add_object(call, object);
    identify(call, object);
    report_summary(call->report, ROLE_TEXT,
                   object_can(object, HAS_SIMILARITY) ? _("Made %s called %s: %s, %s for each document.")
                                                      : _("Made %s called %s: %s, %s."),
                   _(call->subject.kind->help.title), SHOW_TEXT(object_name(object)),
                   describe_params(call->report, object_recipe(object)),
                   SHOW_AS(VALUE_BYTES, call->subject.kind->model.bytes(call->kind_params)));
    object_note_state(object, call->report);
    call_show(call, object);
    return true;
}

static struct object *named_object(struct call *call, guint index)
{
    return workspace_find(call->workspace, call_word(call, index).text, call_word(call, index).place,
                          call->error);
}

static bool run_use(struct call *call)
{
    struct object *object = named_object(call, 0);

    if (object == NULL)
        return false;
    call->workspace->current = object;
    call_show(call, object);
    identify(call, object);
    report_summary(call->report, ROLE_TEXT, _("Now using %s, %s."), SHOW_TEXT(object_name(object)),
                   _(object_kind(object)->help.title));
    return true;
}

static bool run_list(struct call *call)
{
    const struct workspace *workspace = call->workspace;
    struct table *table =
        TABLE(call->report, "objects", {NULL, ""}, {"current"}, {"name", _("name")}, {"kind", _("kind")},
              {"n", _("holds")}, {"bytes", _("size")}, {NULL, _("parameters")});

    for (guint i = 0; i < workspace->objects->len; i++) {
        const struct object *object = workspace->objects->pdata[i];
        bool is_current = object == workspace->current;

        TABLE_ROW(table, value_as(ROLE_CURRENT, value_text(is_current ? ">" : "")), value_flag(is_current),
                  value_as(is_current ? ROLE_CURRENT : ROLE_TEXT, value_text(object_name(object))),
                  value_text(object_kind(object)->name), value_count(object_n(object)),
                  value_bytes(object_bytes(object)),
                  value_as(ROLE_QUIET, value_text(describe_params(call->report, object_recipe(object)))));
    }
    if (workspace->objects->len > 0)
        panel_table(report_panel(call->report, "objects", BELOW, 1, _("Objects")), table);
    call->report->scrolls = true;
    report_summary(call->report, ROLE_TEXT,
                   workspace->objects->len == 0 ? _("%s. Make one with `new`.") : _("%s."),
                   COUNTED(workspace->objects->len, "%s object", "%s objects"));
    return true;
}

static bool run_drop(struct call *call)
{
    struct workspace *workspace = call->workspace;
    struct object *object = call->words->len > 0 ? named_object(call, 0) : call->object;

    if (object == NULL)
        return false;
    identify(call, object);
    report_summary(call->report, ROLE_TEXT, _("Dropped %s."), SHOW_TEXT(object_name(object)));
    workspace_drop(workspace, object, call->line);
    return true;
}

const struct command NEW_COMMAND = {
    .name = "new",
    .usage = N_("new KIND [NAME] name=value..."),
    .summary = N_("make an object, and use it"),
    .details = N_("Each kind has its own parameters: see `help bloom`, for one. Without a NAME, the object is "
                  "named after its kind."),
    .example = "new bloom seen n=1000 p=1%",
    .kind_params = KIND_NAMED,
    .least_words = 1,
    .most_words = 2,
    .words = WORDS_KIND,
    .run = run_new,
};

const struct command USE_COMMAND = {
    .name = "use",
    .usage = N_("use NAME"),
    .summary = N_("make an object the current one"),
    .details = N_(
        "Commands act on the current object, which the prompt shows. @NAME aims a single command at another."),
    .example = "new bitmap small m=16\nnew bloom seen\nuse small",
    .least_words = 1,
    .most_words = 1,
    .words = WORDS_OBJECT,
    .run = run_use,
};

const struct command LIST_COMMAND = {
    .name = "list",
    .usage = N_("list"),
    .summary = N_("list the objects"),
    .example = "new bitmap\nnew bloom\nlist",
    .run = run_list,
};

const struct command DROP_COMMAND = {
    .name = "drop",
    .usage = N_("drop [NAME]"),
    .summary = N_("discard an object"),
    .example = "new bitmap scratch\ndrop scratch",
    .target = ONE_OBJECT,
    .most_words = 1,
    .words = WORDS_OBJECT,
    .run = run_drop,
};
