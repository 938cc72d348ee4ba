#include "app/input/reading.h"

#include "app/input/records_private.h"
#include "app/language/lexer.h"

const char *const FORMAT_NAMES[] = {"csv", "tsv", "json", "words", NULL};
const char *const SEPARATOR_NAMES[] = {"comma", ",", "line", "space", "tab", "semicolon", ";", NULL};
static const char DELIMITERS[] = {',', ',', 0, ' ', '\t', ';', ';'}; /* for those names */

static enum separator read_separator(const Params *params, bool is_restoring)
{
    const char *name = params_text(params, "sep");

    if (name == NULL)
        return SEPARATOR_UNSAID;
    if (g_str_equal(name, "comma") || g_str_equal(name, ","))
        return SEPARATOR_COMMA;
    /* In saved work, sep=line stands for sep=space; the other separators are saved as sep=semicolon. */
    if (g_str_equal(name, "space") || (is_restoring && g_str_equal(name, "line")))
        return SEPARATOR_SPACE;
    return SEPARATOR_OTHER;
}

bool field_check(const char *field, const char *id, struct place place, struct error *error)
{
    if (!g_utf8_validate(field, -1, NULL) || (id != NULL && !g_utf8_validate(id, -1, NULL)) ||
        field[strspn(field, "0")] == '\0')
        return FAIL(error, place, ERROR_RANGE,
                    _("This is no field.\nGive its name, or its number counted from 1."));
    return true;
}

static bool read_selection(const Params *params, const char *path, struct field_choice *selection,
                           struct error *error)
{
    static const char *const OPTIONS_OF_FIELD[] = {"id", "format", "header", "quotes"};
    const char *field = params_text(params, "field"), *id = params_text(params, "id");

    for (size_t i = 0; field == NULL && i < G_N_ELEMENTS(OPTIONS_OF_FIELD); i++)
        if (params_has(params, OPTIONS_OF_FIELD[i]))
            return FAIL(error, params_place(params, OPTIONS_OF_FIELD[i]), ERROR_CONFLICT,
                        _("%s= does nothing without field=.\nAdd field= with the name or the number of the "
                          "field to take."),
                        OPTIONS_OF_FIELD[i]);
    if (field == NULL)
        return true;
    if (!field_check(field, id, params_place(params, "field"), error))
        return false;
    *selection =
        (struct field_choice){g_strdup(field), g_strdup(id),
                              params_has(params, "format") ? (enum record_format)params_whole(params, "format")
                                                           : format_of_name(path),
                              field_is_name(field) || field_is_name(id) || params_whole(params, "header")};
    selection->has_no_quoting = !params_whole(params, "quotes");
    if (params_has(params, "sep"))
        selection->delimiter = DELIMITERS[params_whole(params, "sep")];
    if (selection->format != RECORDS_JSON && selection->has_header && params_has(params, "header") &&
        !params_whole(params, "header"))
        return FAIL(error, params_place(params, "header"), ERROR_CONFLICT,
                    _("Without a header, a field has no name.\nGive its number, as in field=1."));
    return true;
}

bool reading_from_params(struct reading *reading, const Params *params, const char *path, bool is_restoring,
                         struct error *error)
{
    *reading = (struct reading){
        .encoding = g_strdup(params_text(params, "encoding")),
        .raw = params_whole(params, "raw"),
        .separator = params_has(params, "field") ? SEPARATOR_UNSAID : read_separator(params, is_restoring),
        .is_accepted = is_restoring && params_has(params, "digest"),
    };
    return read_selection(params, path, &reading->selection, error);
}

void reading_destroy(struct reading *reading)
{
    g_free(reading->encoding);
    g_free(reading->selection.field);
    g_free(reading->selection.id);
}

/* The format is always spelled out, because a copy of the file has another name. */
static void append_selection(GString *line, const struct field_choice *selection)
{
    const char *delimiter = memchr(DELIMITERS, selection->delimiter, sizeof DELIMITERS);

    append_word(g_string_append(line, " field="), selection->field);
    if (selection->id != NULL)
        append_word(g_string_append(line, " id="), selection->id);
    g_string_append_printf(line, " format=%s%s", FORMAT_NAMES[selection->format],
                           selection->has_header ? " header=yes" : "");
    if (selection->has_no_quoting)
        g_string_append(line, " quotes=no");
    if (selection->delimiter != 0)
        g_string_append_printf(line, " sep=%s", SEPARATOR_NAMES[delimiter - DELIMITERS]);
}

void reading_append_params(GString *line, const struct reading *reading)
{
    static const char *const SEPARATORS[] = {[SEPARATOR_UNSAID] = "",
                                             [SEPARATOR_COMMA] = " sep=comma",
                                             [SEPARATOR_SPACE] = " sep=space",
                                             [SEPARATOR_OTHER] = " sep=semicolon"};

    if (reading->encoding != NULL)
        append_word(g_string_append(line, " encoding="), reading->encoding);
    if (reading->selection.field != NULL)
        append_selection(line, &reading->selection);
    if (reading->raw)
        g_string_append(line, " raw=yes");
    g_string_append(line, SEPARATORS[reading->separator]);
}
