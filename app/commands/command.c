#include "app/commands/command.h"

struct token call_word(const struct call *call, guint index)
{
    return g_array_index(call->words, struct token, index);
}

struct source *call_source(struct call *call)
{
    struct session *session = call->session;
    struct source_request request = {
        .words = call->words,
        .params = call->params,
        .domain = call->object != NULL ? object_domain(call->object) : (struct key_domain){KEYS_TEXT},
        .draws = &session->draws,
        .stdin_is_free = session->stdin_is_free,
        .machine = &session->machine,
        .report = call->report,
    };

    return source_new(&request, call->error);
}

bool call_open_output(struct call *call, struct output **output)
{
    const char *path = params_text(call->params, "out");
    struct place place = params_place(call->params, "out");

    *output = NULL;
    if (path == NULL)
        return true;
    if (g_str_equal(path, "-") && call->session->is_interactive)
        return FAIL(call->error, place, "file",
                    "Standard output is this screen.\nName a file; out=- is for pipelines.");
    if (g_str_equal(path, "-"))
        call->request = REQUEST_SILENCE;
    *output = output_open(path, place, call->error);
    return *output != NULL;
}

bool call_refuse(struct call *call, const char *format, ...)
{
    const char *title = call->object->recipe.kind->title, *reason = NULL;

    REPORT_FORMAT_INTO(reason, call->report, format);
    return FAIL(call->error, call->verb_place, "unsupported", "%c%s %s", g_ascii_toupper(title[0]), title + 1,
                reason);
}

void call_note_truncation(struct call *call, uint64_t total)
{
    report_field(call->report, "truncated", value_flag(total > REPORT_MAX_LIST));
    if (total > REPORT_MAX_LIST)
        report_note(call->report, "Only the first %s of %s are listed; out=FILE writes them all.",
                    SHOW_COUNT(REPORT_MAX_LIST), SHOW_COUNT(total));
}

const char *describe_params(struct report *report, struct recipe recipe)
{
    g_autoptr(GString) text = g_string_new(NULL);

    for (const struct param_spec *spec = recipe.kind->params; spec->name != NULL; spec++) {
        const struct param *param = params_find(recipe.params, spec->name);

        if (param != NULL && (param->origin != ORIGIN_DEFAULT || spec == recipe.kind->params))
            g_string_append_printf(text, "%s%s=%s", text->len > 0 ? " " : "", spec->name,
                                   value_show(param_value(param)).text);
    }
    return report_format(report, "%s", text->str);
}
