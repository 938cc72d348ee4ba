#include "app/language/param_values.h"

#include "app/language/number.h"
#include "app/language/spelling.h"
#include "core/similarity/shingle.h"
#include "views/report/language.h"

#include <math.h>

enum { WIDEST_SHINGLE = 1000 };

bool find_choice(const char *word, const char *const *choices, uint64_t *index)
{
    for (*index = 0; choices[*index] != NULL; ++*index)
        if (g_ascii_strcasecmp(word, choices[*index]) == 0)
            return true;
    return false;
}

char *bare_name(const char *word)
{
    enum { LONGEST_NAME = 200 };
    char *plain =
        strnlen(word, LONGEST_NAME) < LONGEST_NAME ? g_utf8_normalize(word, -1, G_NORMALIZE_NFKC) : NULL;

    if (plain != NULL && g_str_has_suffix(plain, "。"))
        plain[strlen(plain) - strlen("。")] = '\0';
    return plain != NULL ? plain : g_strdup(word);
}

bool find_named(const char *word, const char *const *choices, uint64_t *index)
{
    if (find_choice(word, choices, index))
        return true;

    g_autofree char *plain = bare_name(word);

    for (*index = 0; choices[*index] != NULL; ++*index)
        if (g_ascii_strcasecmp(plain, choices[*index]) == 0 || is_typed_name_of(plain, choices[*index]))
            return true;
    return false;
}

static char **as_typed(const char *const *names)
{
    char **typed = g_new0(char *, g_strv_length((char **)names) + 1);

    for (size_t i = 0; names[i] != NULL; i++)
        typed[i] = g_strdup(typed_name(names[i]).text);
    return typed;
}

char *nearest_typed_name(const char *word, const char *const *names)
{
    g_auto(GStrv) typed = as_typed(names);
    const char *nearest = nearest_name(word, names);

    return g_strdup(nearest != NULL ? nearest : nearest_name(word, (const char *const *)typed));
}

/* The hint for a word that is not among the choices. The caller frees it. */
static char *suggest_choice(const char *word, const char *const *choices)
{
    g_autofree char *nearest = nearest_typed_name(word, choices);

    if (nearest != NULL)
        return g_strdup_printf(_("Did you mean `%s`?"), nearest);

    g_auto(GStrv) typed = as_typed(choices);
    g_autofree char *all = g_strjoinv(_(", "), typed);

    return g_strdup_printf(_("Choose from: %s."), all);
}

bool choose(const char *word, const char *const *choices, const char *noun, struct place place, uint64_t *index,
            struct error *error)
{
    if (find_named(word, choices, index))
        return true;

    g_autofree char *hint = suggest_choice(word, choices);

    return FAIL(error, place, ERROR_UNKNOWN, _("There is no %s \"%s\".\n%s"), noun, SHOW_TEXT(word), hint);
}

bool choose_language(const char *word, struct place place, size_t *language, struct error *error)
{
    uint64_t index = 0;

    for (*language = 0; LANGUAGE_CODES[*language] != NULL; ++*language)
        if (g_ascii_strcasecmp(word, language_own_name(*language)) == 0)
            return true;
    if (language_find(word, language))
        return true;

    bool ok = choose(word, LANGUAGE_CODES, _("language"), place, &index, error);

    *language = (size_t)index;
    return ok;
}

char **split_range(const char *text)
{
    g_autoptr(GString) plain = g_string_new(text);

    g_string_replace(plain, "。。", "..", 0);
    g_string_replace(plain, "～", "..", 0);
    g_string_replace(plain, "．", ".", 0);
    return g_strsplit(plain->str, "..", -1);
}

char **split_at_commas(const char *text)
{
    g_autoptr(GString) typed = g_string_new(text);

    g_string_replace(typed, "、", ",", 0);

    g_autofree char *plain = g_utf8_normalize(typed->str, -1, G_NORMALIZE_NFKC);
    size_t last = MAX(strlen(plain), 1) - 1;

    if ((plain[0] == '[' && plain[last] == ']') || (plain[0] == '{' && plain[last] == '}'))
        plain[0] = plain[last] = ' ';

    char **parts = g_strsplit(plain, ",", -1);

    for (char **part = parts; *part != NULL; part++)
        g_strstrip(*part);
    return parts;
}

const char *formula_failure(enum status status)
{
    if (status == STATUS_DIVISION_BY_ZERO)
        return _("divides by zero");
    if (status == STATUS_NEGATIVE_POWER)
        return _("takes a negative power or shift");
    return _("overflows 64 bits");
}

static bool read_number(const struct param *param, const char *text, struct number *number, struct error *error)
{
    if (number_parse(text, number))
        return true;

    const char *hint = param->spec->type == PARAM_FRACTION
                           ? _("Write numbers like 0.01, 1% or 1e-6.")
                           : _("Write numbers like 1000, 1_000, 1e6, 2^32, 512MiB or 40亿.");

    return FAIL(error, param->place, ERROR_NUMBER, _("%s=%s is not a number.\n%s"), param->spec->name,
                SHOW_TEXT(param->text), hint);
}

static bool read_whole(const struct param *param, const char *text, uint64_t *whole, struct error *error)
{
    const struct param_spec *spec = param->spec;
    uint64_t most = spec->most != 0 ? spec->most : UINT64_MAX;
    struct number number;

    if (!read_number(param, text, &number, error))
        return false;
    if (!number.is_whole && g_ascii_strcasecmp(number.unit, "b") == 0)
        return FAIL(error, param->place, ERROR_NUMBER,
                    _("%s=%s is not a whole number: B means bytes.\nFor billions, write 1.5e9."),
                    param->spec->name, SHOW_TEXT(param->text));
    if (!number.is_whole && number.real < 0x1p64 && !number.is_negative)
        return FAIL(error, param->place, ERROR_NUMBER, _("%s=%s is not a whole number.\nRound it: %s."),
                    param->spec->name, SHOW_TEXT(param->text), _(spec->help));
    *whole = number.whole;
    if (spec->type == PARAM_BITS && number.is_bytes)
        number.is_whole &= g_uint64_checked_mul(whole, number.whole, 8);
    if (number.is_negative || (number.is_whole && *whole < spec->least))
        return FAIL(error, param->place, ERROR_RANGE, _("%s=%s is too small.\nUse %s or more: %s."),
                    param->spec->name, SHOW_TEXT(param->text), SHOW_COUNT(spec->least), _(spec->help));
    if (!number.is_whole || *whole > most)
        return FAIL(error, param->place, ERROR_RANGE, _("%s=%s is too large.\nUse %s or less: %s."),
                    param->spec->name, SHOW_TEXT(param->text), SHOW_COUNT(most), _(spec->help));
    if (spec->multiple != 0 && *whole % spec->multiple != 0)
        return FAIL(error, param->place, ERROR_RANGE, _("%s=%s is not a multiple of %s.\nUse %s: %s."),
                    param->spec->name, SHOW_TEXT(param->text), SHOW_COUNT(spec->multiple),
                    SHOW_INDEX(*whole + spec->multiple - *whole % spec->multiple), _(spec->help));
    return true;
}

/* Such a count may also be a whole number and a half, written as 0.5 or 1/2. */
static bool read_half(struct param *param)
{
    bool is_over_two = g_str_has_suffix(param->text, "/2");
    g_autofree char *top = g_strndup(param->text, strlen(param->text) - (is_over_two ? 2 : 0));
    struct number number;

    if (!param->spec->takes_halves || !number_parse(top, &number))
        return false;
    param->real = is_over_two ? number.real / 2 : number.real;
    if (!(param->real >= 0 && param->real <= (double)param->spec->most) || fmod(param->real, 0.5) != 0)
        return false;
    param->whole = (uint64_t)param->real;
    return true;
}

static bool read_fraction(struct param *param, struct error *error)
{
    bool takes_one = param->spec->most == 1;
    struct number number;

    if (!read_number(param, param->text, &number, error))
        return false;
    param->real = number.real;
    if (number.real == 0 && param->spec->takes_zero)
        return true;
    if (number.real > 0 && (number.real < 1 || (takes_one && number.real == 1)))
        return true;
    return FAIL(error, param->place, ERROR_RANGE,
                takes_one
                    ? _("%s=%s is out of range.\nUse a fraction above 0 and up to 1, such as 0.8 or 80%%: %s.")
                    : _("%s=%s is out of range.\nUse a fraction above 0 and below 1, such as 0.01 or 1%%: %s."),
                param->spec->name, SHOW_TEXT(param->text), _(param->spec->help));
}

static void respell(struct param *param, char *text)
{
    g_free(param->text);
    param->text = text;
}

static bool read_flag(struct param *param, struct error *error)
{
    static const char *const WORDS[] = {"no", "yes", "false", "true", "off", "on", "0", "1", "否", "是"};

    for (size_t i = 0; i < G_N_ELEMENTS(WORDS); i++) {
        if (g_ascii_strcasecmp(param->text, WORDS[i]) == 0) {
            param->whole = i % 2;
            if (!g_str_is_ascii(param->text))
                respell(param, g_strdup(WORDS[i % 2]));
            return true;
        }
    }
    return FAIL(error, param->place, ERROR_UNKNOWN, _("%s=%s is neither yes nor no.\nWrite %s=yes or %s=no."),
                param->spec->name, SHOW_TEXT(param->text), param->spec->name, param->spec->name);
}

static bool read_choice(const struct param *param, const char *text, uint64_t *index, struct error *error)
{
    if (find_named(text, param->spec->choices, index))
        return true;

    g_autofree char *hint = suggest_choice(text, param->spec->choices);

    return FAIL(error, param->place, ERROR_UNKNOWN, _("There is no %s= called \"%s\".\n%s"), param->spec->name,
                SHOW_TEXT(text), hint);
}

static bool read_item(const struct param *param, const char *text, uint64_t *item, struct error *error)
{
    if (param->spec->type == PARAM_CHOICES)
        return read_choice(param, text, item, error);
    return read_whole(param, text, item, error);
}

static bool read_list(struct param *param, struct error *error)
{
    g_auto(GStrv) parts = split_at_commas(param->text);
    g_autofree char *joined = g_strjoinv(",", parts);

    param->list = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    for (char **part = parts; *part != NULL; part++) {
        uint64_t item = 0;

        if (!read_item(param, *part, &item, error))
            return false;
        g_array_append_val(param->list, item);
    }
    param->whole = g_array_index(param->list, uint64_t, 0);
    respell(param, g_ascii_strdown(joined, -1));
    return true;
}

static bool read_range(struct param *param, struct error *error)
{
    g_auto(GStrv) ends = split_range(param->text);
    struct number first, last;

    if (g_strv_length(ends) != 2 || !number_parse(ends[0], &first) || !number_parse(ends[1], &last) ||
        !number_to_integer(first, &param->first) || !number_to_integer(last, &param->last))
        return FAIL(error, param->place, ERROR_NUMBER,
                    _("%s=%s is not a range of whole numbers.\nWrite it like %s=1..100."), param->spec->name,
                    SHOW_TEXT(param->text), param->spec->name);
    if (param->first > param->last)
        return FAIL(error, param->place, ERROR_RANGE, _("%s=%s runs backwards.\nWrite %s..%s."),
                    param->spec->name, SHOW_TEXT(param->text), ends[1], ends[0]);
    if ((uint64_t)param->last - (uint64_t)param->first >= INT64_MAX)
        return FAIL(error, param->place, ERROR_RANGE,
                    _("%s=%s is too long.\nA range holds fewer than 2^63 keys."), param->spec->name,
                    SHOW_TEXT(param->text));
    return true;
}

/* `text` is what follows the colon, or NULL. Every unit but `none` needs a width. */
static bool read_shingle_width(uint64_t unit, const char *text, guint64 *width)
{
    if (unit == SHINGLE_NONE)
        return text == NULL;
    return text != NULL && g_ascii_string_to_unsigned(text, 10, 1, WIDEST_SHINGLE, width, NULL);
}

static bool read_shingle(struct param *param, struct error *error)
{
    g_autofree char *plain = g_utf8_normalize(param->text, -1, G_NORMALIZE_NFKC);
    g_auto(GStrv) parts = g_strsplit(plain, ":", 2);
    guint64 width = 1;

    if (!choose(parts[0], param->spec->choices, _("shingle unit"), param->place, &param->whole, error))
        return false;
    if (!read_shingle_width(param->whole, parts[1], &width))
        return FAIL(
            error, param->place, ERROR_RANGE,
            _("%s=%s is not a way to shingle.\nWrite word:N, space:N or char:N, with N from 1 to %d, or none."),
            param->spec->name, SHOW_TEXT(param->text), WIDEST_SHINGLE);
    param->width = width;
    respell(param, g_ascii_strdown(plain, -1));
    return true;
}

/* `rest` is the part of the formula that could not be parsed. */
static bool fail_on_syntax(const struct param *param, const char *rest, struct error *error)
{
    const char *hint =
        _("A formula has x, whole numbers, + - * / % ^ ( ), mod, xor, & | << and >>. It is quoted if it has "
          "spaces: h=\"(3x+1) mod 17\".");

    if (rest[0] == '>')
        hint = _("For Java's >>>, write >>. They are the same for a number that is not negative.");

    if (rest[0] == '\0')
        return FAIL(error, param->place, ERROR_FORMULA, _("%s=%s ends too soon.\n%s"), param->spec->name,
                    SHOW_TEXT(param->text), hint);
    return FAIL(error, param->place, ERROR_FORMULA, _("%s=%s cannot be read from \"%s\" on.\n%s"),
                param->spec->name, SHOW_TEXT(param->text), SHOW_TEXT(rest), hint);
}

static bool read_formula(struct param *param, struct error *error)
{
    static const char *const AS_PRINTED[][2] = {{"²", "^2"}, {"³", "^3"}, {"×", "*"}, {"·", "*"}, {"−", "-"}};
    g_autoptr(GString) typed = g_string_new(param->text);
    struct formula formula;
    size_t fault = 0;

    for (size_t i = 0; i < G_N_ELEMENTS(AS_PRINTED); i++)
        g_string_replace(typed, AS_PRINTED[i][0], AS_PRINTED[i][1], 0);

    g_autofree char *plain = g_utf8_normalize(typed->str, -1, G_NORMALIZE_NFKC);
    enum status status = formula_parse(&formula, plain, &fault);

    if (status == STATUS_SYNTAX)
        return fail_on_syntax(param, plain + fault, error);
    if (status != STATUS_OK)
        return FAIL(error, param->place, ERROR_FORMULA,
                    _("%s=%s is too large.\nA formula has up to %d numbers, x's and operators, nested up to %d "
                      "deep, and numbers below 2^63."),
                    param->spec->name, SHOW_TEXT(param->text), FORMULA_MAX_TERMS, FORMULA_MAX_DEPTH);
    param->list = g_array_append_val(g_array_new(FALSE, FALSE, sizeof formula), formula);
    return true;
}

bool param_read_value(struct param *param, struct error *error)
{
    if (param->text[0] == '\0' && param->spec->type != PARAM_TEXT)
        return FAIL(error, param->place, ERROR_MISSING,
                    _("%s=%s has no value.\nWrite it with no space around the =: %s."), param->spec->name,
                    SHOW_TEXT(param->text), _(param->spec->help));
    switch (param->spec->type) {
    case PARAM_COUNT:
    case PARAM_BITS:
    case PARAM_SEED:
        if (read_half(param))
            return true;
        if (param->spec->takes_all && g_ascii_strcasecmp(param->text, "all") == 0)
            param->whole = param->spec->most;
        else if (!read_whole(param, param->text, &param->whole, error))
            return false;
        param->real = (double)param->whole;
        return true;
    case PARAM_FRACTION:
        return read_fraction(param, error);
    case PARAM_FLAG:
        return read_flag(param, error);
    case PARAM_CHOICE:
        if (!read_choice(param, param->text, &param->whole, error))
            return false;
        respell(param, g_strdup(param->spec->choices[param->whole]));
        return true;
    case PARAM_CHOICES:
    case PARAM_NUMBERS:
        return read_list(param, error);
    case PARAM_RANGE:
        return read_range(param, error);
    case PARAM_SHINGLE:
        return read_shingle(param, error);
    case PARAM_FORMULA:
        return read_formula(param, error);
    default:
        return true;
    }
}

bool read_size(const char *text, int least, int most, int *width, int *height)
{
    g_auto(GStrv) parts = g_strsplit_set(text, "xX", -1);
    gint64 sides[2] = {0};
    bool ok = g_strv_length(parts) == 2;

    for (size_t i = 0; i < 2 && ok; i++)
        ok = g_ascii_string_to_signed(parts[i], 10, least, most, &sides[i], NULL);
    *width = (int)sides[0];
    *height = (int)sides[1];
    return ok;
}
