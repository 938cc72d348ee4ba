/* expect: a script's check of the last report's data. */
#include "app/commands/session/call.h"
#include "app/language/number.h"
#include "views/data/json.h"

#include <math.h>

static bool matches(json_t *actual, const char *expected, double within)
{
    struct number number;

    if (json_is_array(actual)) {
        g_auto(GStrv) items = g_strsplit(expected, ",", -1);
        bool all_match = g_strv_length(items) == json_array_size(actual);

        for (size_t i = 0; all_match && items[i] != NULL; i++)
            all_match = matches(json_array_get(actual, i), items[i], within);
        return all_match;
    }
    if (json_is_number(actual))
        return number_parse(expected, &number) &&
               fabs(json_number_value(actual) - number.real) <= within + 1e-14 * fabs(number.real);
    if (json_is_boolean(actual))
        return g_strv_contains(json_is_true(actual) ? (const char *[]){"yes", "true", NULL}
                                                    : (const char *[]){"no", "false", NULL},
                               expected);
    return g_strcmp0(json_is_null(actual) ? "null" : json_string_value(actual), expected) == 0;
}

static bool check(struct token token, double within, struct call *call)
{
    g_auto(GStrv) steps = g_strsplit(token.name, ".", -1);
    const struct report *last = session_last_report(call->session);
    json_auto_t *actual = last != NULL ? json_at_path(last, steps) : NULL;
    g_autofree char *shown = json_dumps(actual, JSON_ENCODE_ANY | JSON_COMPACT | JSON_REAL_PRECISION(9));

    if (actual == NULL)
        return FAIL(call->error, NOWHERE, ERROR_EXPECTATION,
                    _("The last report has no %s.\nRun its command with --json to see its fields."),
                    SHOW_TEXT(token.name));
    if (matches(actual, token.text, within))
        return true;
    return FAIL(call->error, NOWHERE, ERROR_EXPECTATION,
                json_is_number(actual)
                    ? _("%s is %s, not %s.\nCorrect the script, or allow a tolerance with within=.")
                    : _("%s is %s, not %s.\nCorrect the script."),
                SHOW_TEXT(token.name), SHOW_TEXT(shown), SHOW_TEXT(token.text));
}

static bool run_expect(struct call *call)
{
    g_autoptr(GArray) tokens = lex_paths(call->rest, call->error);

    struct number within = {0};
    guint checks = 0;
    bool is_well_formed = true;

    if (tokens == NULL) {
        call->error->place.start += (size_t)(call->rest - call->line);
        return false;
    }
    for (guint i = 0; i < tokens->len; i++) {
        struct token token = g_array_index(tokens, struct token, i);
        bool is_tolerance = g_strcmp0(token.name, "within") == 0;

        is_well_formed &= token.type == TOKEN_PARAMETER &&
                          (!is_tolerance || (number_parse(token.text, &within) && within.real >= 0));
        checks += !is_tolerance;
    }
    if (!is_well_formed || checks == 0)
        return FAIL(call->error, call->verb_place, ERROR_USAGE,
                    _("expect takes PATH=VALUE, and perhaps within=NUMBER.\nFor example: `expect "
                      "results.0.answer=maybe`."));
    for (guint i = 0; i < tokens->len; i++) {
        struct token token = g_array_index(tokens, struct token, i);

        if (!g_str_equal(token.name, "within") && !check(token, within.real, call))
            return false;
    }
    report_field(call->report, "checks", value_count(checks));
    return true;
}

const struct command EXPECT_COMMAND = {
    .name = "expect",
    .usage = N_("expect PATH=VALUE... within=NUMBER"),
    .summary = N_("in a script: fail unless the last report has these values"),
    .details =
        N_("A path names a field as --json prints it, with dots between its steps; `length` counts a list. "
           "within= is the most by which a number may differ."),
    .example = "new bloom\nadd apple\ntest apple\nexpect results.0.answer=maybe\nsize bloom m=80 n=10 "
               "k=2\nexpect fpr_approx=4.9% within=0.05%",
    .words = WORDS_REST,
    .keeps_picture = true,
    .is_narration = true,
    .run = run_expect,
};
