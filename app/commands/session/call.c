#include "app/commands/session/call.h"

#include "app/commands/session/film.h"
#include "app/commands/session/script.h"
#include "app/language/param_values.h"

struct call call_new(struct session *session, const char *line, struct report *report, struct error *error)
{
    return (struct call){
        .session = session,
        .workspace = session_workspace(session),
        .task = session_task(session),
        .line = line,
        .objects = g_ptr_array_new(),
        .words = g_array_new(FALSE, FALSE, sizeof(struct token)),
        .params = params_new(NULL),
        .ranges = g_array_new(FALSE, FALSE, sizeof(struct token)),
        .report = report,
        .error = error,
    };
}

void call_clear(struct call *call)
{
    g_ptr_array_unref(call->objects);
    g_array_unref(call->words);
    params_unref(call->params);
    g_array_unref(call->ranges);
    g_clear_pointer(&call->kind_params, params_unref);
}

struct token call_word(const struct call *call, guint index)
{
    return g_array_index(call->words, struct token, index);
}

void call_show(struct call *call, const struct object *object)
{
    call->shown = workspace_pane(call->workspace, object);
}

bool call_is_restoring(const struct call *call)
{
    return session_is_restoring(call->session);
}

bool call_is_for_frames(const struct call *call)
{
    bool is_typed = session_settings(call->session)->is_interactive && !script_is_running(call->session);

    return call->command->moves_through_steps && call->objects->len == 0 &&
           session_frames(call->session) != NULL && (is_typed || call->workspace->current == NULL);
}

bool call_wants_picture(const struct call *call)
{
    return session_settings(call->session)->wants_pictures && !call_is_restoring(call);
}

bool call_may_read_stdin(const struct call *call)
{
    return session_settings(call->session)->stdin_is_free;
}

struct source_request call_source_request(struct call *call, struct key_domain domain)
{
    return (struct source_request){
        .words = call->words,
        .params = call->params,
        .domain = domain,
        .draws = session_random_sources(call->session),
        .stdin_is_free = call_may_read_stdin(call),
        .has_no_stdin = session_settings(call->session)->has_no_stdin,
        .is_restoring = call_is_restoring(call),
        .task = call->task,
        .report = call->report,
    };
}

static struct key_domain domain_of(const struct call *call)
{
    return call->object != NULL ? object_domain(call->object) : (struct key_domain){KEYS_TEXT};
}

/* Random keys must suit every member, so they are drawn for the one that takes the fewest. */
static struct key_domain narrowest_domain(const struct group *group)
{
    struct key_domain narrowest = object_domain(group->panes[0]->object);

    for (size_t i = 1; i < group->count; i++) {
        struct key_domain domain = object_domain(group->panes[i]->object);

        if (domain_universe(domain) < domain_universe(narrowest))
            narrowest = domain;
    }
    return narrowest;
}

struct source *call_source(struct call *call)
{
    struct side_by_side *shared = call->side_by_side;
    struct source_request request =
        call_source_request(call, shared != NULL ? narrowest_domain(&shared->group) : domain_of(call));

    if (shared == NULL)
        return source_new(&request, call->error);
    if (shared->source == NULL)
        shared->source = source_new(&request, call->error);
    return source_share(shared->source);
}

struct key_stream *call_open_keys(struct call *call, const struct source *source, const char *activity)
{
    if (source == NULL)
        return NULL;
    return key_stream_open(source, domain_of(call), activity, call->task, call->error);
}

char *call_name_new_object(struct call *call, const char *wanted, const char *stem, struct place place)
{
    if (call_is_restoring(call) && wanted != NULL && wanted[0] != '\0')
        return g_strdup(wanted);
    return workspace_free_name(call->workspace, wanted, stem, place, call->error);
}

void call_add_object(struct call *call, struct object *object)
{
    struct object *namesake = workspace_lookup(call->workspace, object_name(object));

    if (namesake != NULL) {
        script_note_replaced(call->session, object_name(namesake));
        workspace_drop(call->workspace, namesake, call->line);
    }
    workspace_add(call->workspace, object, call->line);
}

struct output *call_open_file(struct call *call, const char *path, struct place place)
{
    return output_open(path, place, call->task, call->report, call->error);
}

bool call_open_output(struct call *call, struct output **output)
{
    return call_open_named_output(call, "out", output);
}

bool call_open_named_output(struct call *call, const char *name, struct output **output)
{
    const char *path = params_text(call->params, name);
    struct place place = params_place(call->params, name);

    *output = NULL;
    if (path == NULL)
        return true;
    if (g_str_equal(path, "-")) {
        if (session_settings(call->session)->is_interactive)
            return FAIL(call->error, place, ERROR_FILE,
                        _("Standard output is this screen.\nName a file; out=- is for pipelines."));
        call->request = REQUEST_SILENCE;
    }
    *output = call_open_file(call, path, place);
    return *output != NULL;
}

void call_note_truncation(struct call *call, uint64_t total)
{
    report_field(call->report, "truncated", value_flag(total > REPORT_MAX_LIST));
    if (total > REPORT_MAX_LIST)
        report_note(call->report, _("Only the first %s of %s are listed; out=FILE writes them all."),
                    SHOW_COUNT(REPORT_MAX_LIST), SHOW_COUNT(total));
}

static const char *describe_setting(struct report *report, const struct object *object, const char *name)
{
    const struct param *param = params_find(object_params(object), name);

    if (param == NULL)
        return report_format(report, _("%s has no %s="), SHOW_TEXT(object_name(object)), name);
    return report_format(report, _("%s has %s=%s"), SHOW_TEXT(object_name(object)), name,
                         value_show(param_value(param)).text);
}

bool call_check_alike(struct call *call, const struct object *other, const char *hint_for_other_kind)
{
    const struct object *object = call->object;
    const struct kind *kind = object_kind(object);

    if (object_kind(other) != kind)
        return FAIL(call->error, call->verb_place, ERROR_MISMATCH, _("%s is %s and %s is %s.\n%s"),
                    SHOW_TEXT(object_name(object)), _(kind->help.title), SHOW_TEXT(object_name(other)),
                    _(object_kind(other)->help.title), hint_for_other_kind);

    for (const struct param_spec *spec = kind->model.params; spec->name != NULL; spec++)
        if (!spec->is_advisory && params_differ(spec, object_params(object), object_params(other)))
            return FAIL(call->error, call->verb_place, ERROR_MISMATCH,
                        _("They differ in %s: %s, and %s.\nTheir cells do not line up; make them alike with "
                          "`set @%s %s=...`."),
                        spec->name, describe_setting(call->report, object, spec->name),
                        describe_setting(call->report, other, spec->name), SHOW_TEXT(object_name(other)),
                        spec->name);
    return true;
}

/* With `@a @b`, the first word names a document of a, and the second a document of b. */
static const struct document *named_document(struct call *call, guint index)
{
    const struct object *owner = index < call->objects->len ? call->objects->pdata[index] : call->object;
    struct token word = call_word(call, index);

    return corpus_find(object_corpus(owner), word.text, word.place, call->error);
}

bool call_pair(struct call *call, struct document_pair *pair)
{
    *pair = pane_pair(call->pane);
    if (call->words->len == 0 && pair->first != NULL)
        return true;
    if (call->words->len != 2)
        return FAIL(call->error, call->verb_place, ERROR_USAGE,
                    _("This takes two documents.\nAdd them, then name both: `%s A B`."), call->command->name);
    pair->first = named_document(call, 0);
    if (pair->first == NULL)
        return false;
    pair->second = named_document(call, 1);
    return pair->second != NULL;
}

bool call_says_off(const struct call *call)
{
    uint64_t index = 0;

    return call->words->len > 0 &&
           find_named(call_word(call, 0).text, (const char *const[]){"off", NULL}, &index);
}
