#include "app/commands/interpreter/bind.h"
#include "app/commands/table.h"
#include "app/kinds/registry.h"
#include "app/language/param_values.h"
#include "app/language/readings.h"
#include "app/language/spelling.h"
#include "views/report/language.h"

static struct token token_at(const GArray *tokens, guint i)
{
    return g_array_index(tokens, struct token, i);
}

/* To people who know bitsets, `set 5` means `add 5`. */
static bool names_keys(const GArray *tokens)
{
    bool has_keys = false;

    for (guint i = 1; i < tokens->len; i++) {
        struct token token = token_at(tokens, i);

        if (token.type == TOKEN_PARAMETER && spec_find(KEY_SOURCE_PARAMS, token.name) == NULL)
            return false;
        if (token.type == TOKEN_WORD && !token.quoted && token.text[0] == '=')
            return false;
        has_keys |= token.type != TOKEN_OBJECT;
    }
    return has_keys;
}

/* The letters at the start of the word or, in a script that has no spaces, its first two characters. */
static char *verb_at_start(const char *word)
{
    size_t letters = strspn(word, G_CSET_a_2_z G_CSET_A_2_Z);

    return letters > 0 || g_utf8_strlen(word, -1) < 2 ? g_strndup(word, letters) : g_utf8_substring(word, 0, 2);
}

bool call_bind_verb(struct call *call, const GArray *tokens)
{
    struct token verb = token_at(tokens, 0);
    const char *name =
        command_lookup(verb.text) == command_lookup("set") && names_keys(tokens) ? "add" : verb.text;

    call->verb_place = verb.place;
    call->command = verb.type == TOKEN_WORD ? command_lookup(name) : NULL;
    if (call->command != NULL)
        return true;
    if (verb.type != TOKEN_WORD)
        return FAIL(call->error, verb.place, ERROR_SYNTAX, _("A command starts with a verb.\nFor example: %s."),
                    verb.type == TOKEN_OBJECT ? "add @seen apple" : "set k=4");
    uint64_t kind = 0;

    if (find_named(name, kind_names(), &kind))
        return FAIL(call->error, verb.place, ERROR_UNKNOWN,
                    _("%s is a kind of object, not a command.\nType `new %s`."), name, name);

    if (is_typed_name_of(name, "off"))
        return FAIL(call->error, verb.place, ERROR_UNKNOWN,
                    _("Say what to leave.\nType `study off`, `interview off` or `lesson off`."));
    if (session_quiz(call->session)->is_open && g_ascii_isdigit(name[0]))
        return FAIL(call->error, verb.place, ERROR_UNKNOWN,
                    _("A command starts with a verb.\nType `answer %s`."), SHOW_TEXT(call->line));

    g_autofree char *start = verb_at_start(name);

    if (g_ascii_strcasecmp(name, "hashscope") == 0)
        return FAIL(
            call->error, verb.place, ERROR_UNKNOWN,
            _("hashscope is running already.\nType the command without its name, as in `lesson tour`."));
    if (command_lookup(start) != NULL)
        return FAIL(call->error, verb.place, ERROR_UNKNOWN,
                    _("There is no command \"%s\".\nPut a space after `%s`."), SHOW_TEXT(name), start);

    g_autofree char *nearest = nearest_typed_name(name, command_names());

    if (nearest != NULL)
        return FAIL(call->error, verb.place, ERROR_UNKNOWN,
                    _("There is no command \"%s\".\nDid you mean `%s`?"), SHOW_TEXT(name), nearest);
    return FAIL(call->error, verb.place, ERROR_UNKNOWN, _("There is no command \"%s\".\n`help` lists them."),
                SHOW_TEXT(name));
}

static bool bind_object(struct call *call, struct token token)
{
    const struct command *command = call->command;

    if (command->words == WORDS_OBJECT) {
        g_array_append_val(call->words, token);
        return true;
    }
    if (command->target == NO_OBJECT)
        return FAIL(call->error, token.place, ERROR_USAGE,
                    _("%s takes no @object.\nQuote a word that starts with @. Usage: %s"),
                    typed_name(command->name).text, _(command->usage));
    if (command->target == ONE_OBJECT && call->objects->len > 0)
        return FAIL(call->error, token.place, ERROR_USAGE,
                    _("%s takes one @object.\nQuote a word that starts with @. Usage: %s"),
                    typed_name(command->name).text, _(command->usage));

    struct object *object = workspace_find(call->workspace, token.text, token.place, call->error);

    g_ptr_array_add(call->objects, object);
    return object != NULL;
}

static bool check_bare_word(struct call *call, struct token word)
{
    bool is_key = call->command->words == WORDS_KEYS;

    if (word.text[0] == '=' && !is_key)
        return FAIL(call->error, word.place, ERROR_SYNTAX,
                    _("This = has a space before it.\nWrite name=value, as in k=3."));
    if (!call_is_restoring(call) && (strchr(word.text, '=') != NULL || strstr(word.text, "＝") != NULL) &&
        g_unichar_iswide(g_utf8_get_char(word.text)))
        report_note(call->report,
                    _("\"%s\" was not read as a parameter. Their names are English, as in p=1%% or random=20."),
                    SHOW_TEXT(word.text));
    if (!g_str_equal(word.text, "#"))
        return true;
    if (!is_key)
        return FAIL(call->error, word.place, ERROR_SYNTAX,
                    _("A comment cannot follow a command.\nGive it a line of its own; or quote \"#\", if it is "
                      "a name."));
    report_note(call->report,
                _("# and the words after it were taken as keys: a comment needs a line of its own."));
    return true;
}

static bool check_words(struct call *call)
{
    const struct command *command = call->command;
    g_autofree char *kinds = g_strjoinv(", ", (char **)kind_names());

    for (guint i = 0; i < call->words->len; i++)
        if (!call_word(call, i).quoted && !check_bare_word(call, call_word(call, i)))
            return false;
    if (command->most_words != ANY_NUMBER && call->words->len > (guint)command->most_words)
        return FAIL(call->error, call_word(call, (guint)command->most_words).place, ERROR_USAGE,
                    _("%s does not expect \"%s\".\nUsage: %s"), typed_name(command->name).text,
                    SHOW_TEXT(call_word(call, (guint)command->most_words).text), _(command->usage));
    if (call->words->len >= (guint)command->least_words)
        return true;
    if (command->words == WORDS_KIND)
        return FAIL(call->error, call->verb_place, ERROR_USAGE,
                    _("%s needs more arguments.\nUsage: %s. The kinds: %s"), typed_name(command->name).text,
                    _(command->usage), kinds);
    return FAIL(call->error, call->verb_place, ERROR_USAGE, _("%s needs more arguments.\nUsage: %s"),
                typed_name(command->name).text, _(command->usage));
}

static bool bind_target(struct call *call)
{
    const struct command *command = call->command;

    if (command->target != NO_OBJECT && !call_is_for_frames(call)) {
        call->object = call->objects->len > 0 ? call->objects->pdata[0] : call->workspace->current;
        if (call->object == NULL && command->moves_through_steps && session_has_picture(call->session))
            return FAIL(call->error, call->verb_place, ERROR_NO_OBJECT,
                        _("This picture has no steps, and there is no object yet.\nMake one: `new bloom`, and "
                          "`add` a key."));
        if (call->object == NULL && command->target != ANY_OBJECTS)
            return FAIL(call->error, call->verb_place, ERROR_NO_OBJECT,
                        _("There is no object yet.\nMake one: `new bloom`, `new bitmap` or `new minhash`."));
    }
    call->pane = workspace_pane(call->workspace, call->object);
    if (command->kind_params == KIND_NAMED)
        return subject_find(command, call_word(call, 0), &call->subject, call->error);
    if (command->kind_params != NO_KIND && call->object != NULL)
        call->subject = subject_of_kind(object_kind(call->object));
    return true;
}

/* `names` are the parameters that the command does have, and they end with NULL. */
static const char *advise_on_parameter(struct call *call, struct token token, char **names)
{
    const char *nearest = nearest_name(token.name, (const char *const *)names);
    bool takes_keys = call->command->words == WORDS_KEYS;
    g_autofree char *all = g_strjoinv("= ", names);

    if (nearest != NULL && takes_keys)
        return report_format(call->report, _("Did you mean `%s=`? For a key, quote it: \"%s=%s\"."), nearest,
                             SHOW_TEXT(token.name), SHOW_TEXT(token.text));
    if (nearest != NULL)
        return report_format(call->report, _("Did you mean `%s=`?"), nearest);
    if (takes_keys)
        return report_format(call->report, _("For a key, quote it: \"%s=%s\"."), SHOW_TEXT(token.name),
                             SHOW_TEXT(token.text));
    if (names[0] != NULL)
        return report_format(call->report, _("It has: %s="), all);
    return report_format(call->report, _("Usage: %s"), _(call->command->usage));
}

static bool fail_on_parameter(struct call *call, struct token token)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    for (size_t group = 0; group < ALL_PARAM_GROUPS; group++) {
        const struct param_spec *spec = command_param_group(call->command, call->subject, group);

        for (; spec != NULL && spec->name != NULL; spec++)
            g_ptr_array_add(names, (void *)spec->name);
    }
    g_ptr_array_add(names, NULL);
    return FAIL(call->error, token.place, ERROR_UNKNOWN, _("%s has no parameter %s=.\n%s"),
                call->subject.name != NULL ? call->subject.name : typed_name(call->command->name).text,
                SHOW_TEXT(token.name), advise_on_parameter(call, token, (char **)names->pdata));
}

static bool bind_parameter(struct call *call, struct token token)
{
    const struct param_spec *spec = spec_find(call->subject.params, token.name);

    if (call->command->kind_params == KIND_RANGES && (spec != NULL || g_str_equal(token.name, "n"))) {
        g_array_append_val(call->ranges, token);
        return true;
    }
    if (spec != NULL)
        return params_parse(call->kind_params, spec, token.text, token.place, call->error);
    for (size_t group = 0; group < PARAM_GROUPS; group++) {
        spec = spec_find(call->command->params[group], token.name);
        if (spec != NULL)
            return params_parse(call->params, spec, token.text, token.place, call->error);
    }
    return fail_on_parameter(call, token);
}

/* Only a key may hold a zero byte: names, paths and parameters are text. */
static bool check_codes(struct call *call, struct token token)
{
    bool is_key =
        token.type == TOKEN_WORD && (call->command->words == WORDS_KEYS || call->command->takes_a_key);

    if (token.has_high_code)
        report_note(call->report,
                    _("A code from \\x80 to \\xff was read as that character, which is two bytes of "
                      "UTF-8. For single bytes, use file= with raw=yes."));
    if (token_has_zero(token) && !is_key)
        return FAIL(call->error, token.place, ERROR_SYNTAX,
                    _("Only a key can hold a zero byte.\nLeave out \\x00."));
    return true;
}

static void note_readings(struct call *call)
{
    note_parameter_readings(call->params, call->report);
    note_parameter_readings(call->kind_params, call->report);
    for (guint i = 0; i < call->ranges->len; i++) {
        struct token range = token_at(call->ranges, i);
        const struct param_spec *spec = spec_find(call->subject.kind->model.params, range.name);

        note_number_readings(spec != NULL ? spec : &(struct param_spec){range.name, PARAM_COUNT}, range.text,
                             call->report);
    }
}

bool call_bind_arguments(struct call *call, const GArray *tokens)
{
    for (guint i = 1; i < tokens->len; i++) {
        struct token token = token_at(tokens, i);

        if (!check_codes(call, token))
            return false;
        if (token.type == TOKEN_WORD)
            g_array_append_val(call->words, token);
        else if (token.type == TOKEN_OBJECT && !bind_object(call, token))
            return false;
    }
    if (!check_words(call) || !bind_target(call))
        return false;
    if (call->command->kind_params == KIND_OF_OBJECT)
        call->kind_params = params_copy(object_params(call->object));
    else
        call->kind_params = params_new(call->subject.params);
    for (size_t group = 0; group < PARAM_GROUPS; group++)
        params_declare(call->params, call->command->params[group]);
    for (guint i = 1; i < tokens->len; i++)
        if (token_at(tokens, i).type == TOKEN_PARAMETER && !bind_parameter(call, token_at(tokens, i)))
            return false;
    for (size_t group = 0; group < PARAM_GROUPS; group++)
        params_add_defaults(call->params, call->command->params[group]);
    if (!call_is_restoring(call))
        note_readings(call);
    return true;
}
