#include "app/language/figures.h"

#include "views/report/path.h"

#include <math.h>

enum { DEEPEST = 32 };

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_."

struct reader {
    const char *at;
    const GPtrArray *sources;
    struct error *error;
    unsigned depth;
    bool has_failed;
    bool keeps_digits, is_command;
    bool is_bare; /* a formula alone, with no braces around it */
};

static double read_comparison(struct reader *reader);
static double read_signed(struct reader *reader);

static double fail_to_read(struct reader *reader)
{
    if (!reader->has_failed && reader->is_bare && reader->at[0] == '{')
        error_set(reader->error, NOWHERE, ERROR_SYNTAX,
                  _("The formula cannot be read at \"%s\".\nIt needs no braces here."), SHOW_TEXT(reader->at));
    else if (!reader->has_failed && reader->is_bare)
        error_set(
            reader->error, NOWHERE, ERROR_SYNTAX,
            _("The formula cannot be read at \"%s\".\nWrite 2 * n, n^2 and mod(n, 7). Compare with = != < <= > "
              ">=, and multiply two comparisons if both must hold."),
            SHOW_TEXT(reader->at));
    else if (!reader->has_failed)
        error_set(reader->error, NOWHERE, ERROR_SYNTAX,
                  _("A figure cannot be read at \"%s\".\nWrite a field, as in {{rate}}, or a formula, as in "
                    "{{= 8 * bytes / n}}."),
                  SHOW_TEXT(reader->at));
    reader->has_failed = true;
    reader->at = "";
    return NAN;
}

static bool takes(struct reader *reader, const char *token)
{
    reader->at += strspn(reader->at, " ");

    bool is_there = g_str_has_prefix(reader->at, token);

    reader->at += is_there ? strlen(token) : 0;
    return is_there;
}

static char *take_name(struct reader *reader)
{
    reader->at += strspn(reader->at, " ");

    size_t length = g_ascii_isalpha(*reader->at) ? strspn(reader->at, NAME_CHARACTERS) : 0;

    reader->at += length;
    return g_strndup(reader->at - length, length);
}

static bool find_field(const struct reader *reader, const char *path, struct value *value)
{
    g_auto(GStrv) steps = g_strsplit(path, ".", -1);

    *value = value_count(1);
    for (guint i = reader->sources != NULL ? reader->sources->len : 0; i-- > 0;)
        if (report_value_at(reader->sources->pdata[i], steps, value))
            return true;
    return reader->sources == NULL;
}

static struct value read_field(struct reader *reader, const char *path)
{
    struct value value;

    if (path[0] == '\0')
        return value_real(fail_to_read(reader));
    if (find_field(reader, path, &value) || reader->has_failed)
        return value;
    if (reader->at[0] == '(')
        error_set(reader->error, NOWHERE, ERROR_UNKNOWN,
                  _("There is no function %s.\nUse ln, log2, log10, exp, sqrt, ceil, floor, round, abs, min, "
                    "max, mod, xor or if."),
                  SHOW_TEXT(path));
    else if (reader->is_bare || reader->keeps_digits)
        error_set(reader->error, NOWHERE, ERROR_UNKNOWN,
                  _("Nothing is called %s here.\nName a number with draw or let, or use a field that --json "
                    "shows. For an "
                    "answer in words, use right: and wrong:."),
                  SHOW_TEXT(path));
    else
        error_set(reader->error, NOWHERE, ERROR_UNKNOWN,
                  _("There is no field %s here.\nRun the commands with --json to see their fields."),
                  SHOW_TEXT(path));
    reader->has_failed = true;
    return value_none();
}

double figure_number(struct value value)
{
    if (value.type == VALUE_INTEGER)
        return (double)(int64_t)value.whole;
    if (value.type == VALUE_COUNT || value.type == VALUE_INDEX || value.type == VALUE_BYTES ||
        value.type == VALUE_HASH)
        return (double)value.whole;
    return value_is_number(value) ? value.real : NAN;
}

static double number_of(struct reader *reader, const char *path)
{
    struct value value = read_field(reader, path);

    if (value.type == VALUE_NONE || value.type == VALUE_HASH || value_is_number(value) ||
        !isnan(figure_number(value)))
        return figure_number(value);
    if (!reader->has_failed)
        error_set(reader->error, NOWHERE, ERROR_NUMBER,
                  _("The field %s is not a number.\nShow it without the =."), SHOW_TEXT(path));
    reader->has_failed = true;
    return NAN;
}

static double read_bracketed(struct reader *reader)
{
    double inner = read_comparison(reader);

    return takes(reader, ")") ? inner : fail_to_read(reader);
}

static double read_argument(struct reader *reader)
{
    double argument = read_comparison(reader);

    return takes(reader, ",") ? argument : fail_to_read(reader);
}

static double exclusive_or(double a, double b)
{
    return a >= 0 && a < 0x1p53 && b >= 0 && b < 0x1p53 ? (double)((uint64_t)a ^ (uint64_t)b) : NAN;
}

static double modulo(double a, double b)
{
    return a - b * floor(a / b);
}

/* 1 + 1/2 + ... + 1/n. */
static double harmonic(double n)
{
    double sum = 0;

    for (int i = 1; i <= fmin(n, 1e6); i++)
        sum += 1.0 / i;
    return n <= 1e6 ? sum : log(n) + 0.5772156649015329 + 0.5 / n;
}

/* has(LIST, x) is how often x is in the list. */
static double read_membership(struct reader *reader)
{
    g_autofree char *path = take_name(reader);
    struct value list = read_field(reader, path);
    double wanted = takes(reader, ",") ? read_bracketed(reader) : fail_to_read(reader), count = 0;

    for (size_t i = 0; list.type == VALUE_LIST && i < list.list.count; i++)
        count += figure_number(list.list.items[i]) == wanted;
    return count;
}

static double read_choice(struct reader *reader)
{
    double condition = read_argument(reader), first = read_argument(reader), second = read_bracketed(reader);

    return condition != 0 ? first : second;
}

static double read_operand(struct reader *reader)
{
    static const struct {
        const char *name;
        double (*apply)(double);
    } FUNCTIONS[] = {{"ln(", log},    {"log2(", log2}, {"log10(", log10}, {"exp(", exp},
                     {"sqrt(", sqrt}, {"ceil(", ceil}, {"floor(", floor}, {"round(", round},
                     {"abs(", fabs},  {"cos(", cos},   {"acos(", acos},   {"harmonic(", harmonic}};
    static const struct {
        const char *name;
        double (*apply)(double, double);
    } PAIRS[] = {{"min(", fmin}, {"max(", fmax}, {"mod(", modulo}, {"xor(", exclusive_or}};

    for (size_t i = 0; i < G_N_ELEMENTS(PAIRS); i++) {
        if (takes(reader, PAIRS[i].name)) {
            double first = read_argument(reader);

            return PAIRS[i].apply(first, read_bracketed(reader));
        }
    }
    if (takes(reader, "has("))
        return read_membership(reader);
    if (takes(reader, "if("))
        return read_choice(reader);

    if (takes(reader, "("))
        return read_bracketed(reader);
    for (size_t i = 0; i < G_N_ELEMENTS(FUNCTIONS); i++)
        if (takes(reader, FUNCTIONS[i].name))
            return FUNCTIONS[i].apply(read_bracketed(reader));
    if (g_ascii_isdigit(*reader->at))
        return g_ascii_strtod(reader->at, (char **)&reader->at);

    g_autofree char *name = take_name(reader);

    if (g_str_equal(name, "e") || g_str_equal(name, "pi"))
        return name[0] == 'e' ? M_E : M_PI;
    return number_of(reader, name);
}

/* Every recursion passes through here, so this is where depth is bounded. */
static double read_signed(struct reader *reader)
{
    if (++reader->depth > DEEPEST)
        return fail_to_read(reader);

    double value = takes(reader, "-") ? -read_signed(reader) : read_operand(reader);

    if (takes(reader, "^"))
        value = pow(value, read_signed(reader));
    reader->depth--;
    return value;
}

static double read_product(struct reader *reader)
{
    double value = read_signed(reader);

    for (bool times = false; (times = takes(reader, "*")) || takes(reader, "/");)
        value = times ? value * read_signed(reader) : value / read_signed(reader);
    return value;
}

static double read_sum(struct reader *reader)
{
    double value = read_product(reader);

    for (bool plus = false; (plus = takes(reader, "+")) || takes(reader, "-");)
        value += (plus ? 1 : -1) * read_product(reader);
    return value;
}

/* A comparison is 1 if it holds, and 0 if it does not. */
static double read_comparison(struct reader *reader)
{
    double value = read_sum(reader);

    if (takes(reader, "<="))
        return value <= read_sum(reader);
    if (takes(reader, ">="))
        return value >= read_sum(reader);
    if (takes(reader, "!="))
        return value != read_sum(reader);
    if (takes(reader, "<"))
        return value < read_sum(reader);
    if (takes(reader, ">"))
        return value > read_sum(reader);
    return takes(reader, "==") || takes(reader, "=") ? value == read_sum(reader) : value;
}

/* Three digits, or as many as tell the number from 1. A whole number has all of its digits. */
static struct shown show_number(double number)
{
    if (number >= 0 && number < 0x1p53 && number == floor(number))
        return value_show(value_count((uint64_t)number));
    if (number > 0.99 && number < 1)
        return shown_format("%.*f", (int)fmin(ceil(-log10(1 - number) - 0.01), 15), number);
    return fabs(number) >= 0.0001 && fabs(number) < 100 ? shown_format("%.3g", number)
                                                        : value_show(value_real(number));
}

static struct shown show_for_drill(const struct reader *reader, double number)
{
    struct shown brief = shown_format("%.6g", number);

    if (reader->is_command)
        return shown_format("%.15g", number);
    if (number != floor(number) && fabs(g_ascii_strtod(brief.text, NULL) - number) <= 1e-12 * fabs(number))
        return brief;
    return show_number(number);
}

/* The bits go in groups of four. */
static struct shown show_bits(double number, double width)
{
    struct shown bits = {0};
    size_t length = 0;

    for (int bit = (int)CLAMP(width, 1, 52) - 1; bit >= 0; bit--) {
        bits.text[length++] = modulo(floor(ldexp(number, -bit)), 2) == 1 ? '1' : '0';
        if (bit % 4 == 0 && bit > 0)
            bits.text[length++] = ' ';
    }
    return bits;
}

/* A large number as it is said: 2.5 billion. */
static struct shown show_in_words(double number)
{
    /* TRANSLATORS: The words for large numbers, from the least up, each after its power of ten. */
    g_auto(GStrv) scales = g_strsplit(_("6:million 9:billion 12:trillion"), " ", -1);
    struct shown shown = show_number(number);

    for (char **scale = scales; *scale != NULL; scale++) {
        char *word = NULL;
        double unit = pow(10, g_ascii_strtod(*scale, &word));

        if (number >= unit && *word == ':')
            shown = shown_format("%.10g %s", number / unit, word + 1);
    }
    return shown;
}

static struct shown read_formula(struct reader *reader)
{
    double number = read_comparison(reader);

    if (takes(reader, "as bits")) {
        double width = read_operand(reader);

        return show_bits(number, isnan(width) ? 1 : width);
    }

    if (takes(reader, "as words"))
        return show_in_words(number);
    if (takes(reader, "as rate"))
        return value_show(value_rate(number));
    if (takes(reader, "as bytes"))
        return value_show(value_of(VALUE_BYTES, number >= 0 && number < 0x1p63 ? ceil(number) : NAN));
    number = takes(reader, "as count") ? round(number) : number;
    return reader->keeps_digits ? show_for_drill(reader, number) : show_number(number);
}

static bool finish(struct reader *reader);

static bool evaluate(const char *figure, const GPtrArray *sources, struct shown *text, struct error *error)
{
    struct reader reader = {figure, sources, error};

    if (takes(&reader, "=")) {
        *text = read_formula(&reader);
    } else {
        g_autofree char *path = take_name(&reader);

        *text = value_show(read_field(&reader, path));
    }
    return finish(&reader);
}

static bool finish(struct reader *reader)
{
    if (reader->at[strspn(reader->at, " ")] != '\0')
        fail_to_read(reader);
    return !reader->has_failed;
}

bool figures_compute(const char *formula, const GPtrArray *sources, struct value *value, struct error *error)
{
    struct reader reader = {formula, sources, error, .is_bare = true};

    if (g_ascii_isalpha(formula[0]) && formula[strspn(formula, NAME_CHARACTERS)] == '\0' &&
        find_field(&reader, formula, value))
        return true;
    *value = value_real(read_comparison(&reader));
    return finish(&reader);
}

static void append_field(GString *out, const struct reader *reader, struct value value)
{
    for (size_t i = 0; value.type == VALUE_LIST && i < value.list.count; i++) {
        if (i > 0)
            g_string_append(out, reader->is_command ? " " : _(", "));
        append_field(out, reader, value.list.items[i]);
    }
    if (value.type != VALUE_LIST)
        g_string_append(out, isnan(figure_number(value)) ? value_show(value).text
                                                         : show_for_drill(reader, figure_number(value)).text);
}

const char *figures_spell(struct report *owner, const char *text, bool is_command, const GPtrArray *sources,
                          struct error *error)
{
    g_autoptr(GString) out = g_string_new(NULL);

    for (const char *start = NULL; (start = strstr(text, "{{")) != NULL; text = strstr(start, "}}") + 2) {
        if (strstr(start, "}}") == NULL) {
            error_set(error, NOWHERE, ERROR_SYNTAX, _("A figure has no end.\nClose it with }}."));
            return NULL;
        }

        g_autofree char *figure = g_strndup(start + 2, (gsize)(strstr(start, "}}") - start - 2));
        struct reader reader = {figure, sources, error, .keeps_digits = true, .is_command = is_command};
        g_autofree char *path = takes(&reader, "=") ? NULL : take_name(&reader);

        g_string_append_len(out, text, start - text);
        if (path == NULL)
            g_string_append(out, read_formula(&reader).text);
        else
            append_field(out, &reader, read_field(&reader, path));
        if (!finish(&reader))
            return NULL;
    }
    return report_format(owner, "%s%s", out->str, text);
}

/* In a formula, two braces open a figure only if a name or an = follows, and two more close it. */
static const char *find_figure(const char *tex, const char **end)
{
    for (const char *at = tex; (at = strstr(at, "{{")) != NULL; at++) {
        const char *start = at + 2 + strspn(at + 2, " "), *after = start + strspn(start, NAME_CHARACTERS " ");

        *end = strstr(start, "}}");
        if (*end != NULL && (*start == '=' || (g_ascii_isalpha(*start) && after == *end)))
            return at;
    }
    return NULL;
}

static bool fill_formula(struct report *owner, struct piece *piece, const GPtrArray *sources,
                         struct error *error)
{
    g_autoptr(GString) tex = g_string_new(NULL);
    const char *rest = piece->text, *end = NULL, *fault = NULL;

    for (const char *start = NULL; (start = find_figure(rest, &end)) != NULL; rest = end + 2) {
        g_autofree char *figure = g_strndup(start + 2, (gsize)(end - start - 2));
        struct shown value;

        if (!evaluate(figure, sources, &value, error))
            return false;
        g_string_append_len(tex, rest, start - rest);
        g_string_append(tex, "\\text{");
        for (const char *at = value.text; *at != '\0'; at++)
            g_string_append_printf(tex, strchr("{}\\", *at) != NULL ? "\\%c" : "%c", *at);
        g_string_append_c(tex, '}');
    }
    piece->maths = maths_parse(owner, g_string_append(tex, rest)->str, &fault);
    return piece->maths != NULL || FAIL(error, NOWHERE, ERROR_SYNTAX, "%s", fault);
}

GArray *figures_fill(struct report *owner, const GArray *pieces, const GPtrArray *sources, struct error *error)
{
    GArray *filled = report_array(owner, sizeof(struct piece));

    for (guint i = 0; i < pieces->len; i++) {
        struct piece piece = *piece_at(pieces, i);
        struct shown value;

        if ((piece.type == PIECE_MATHS && !fill_formula(owner, &piece, sources, error)) ||
            (piece.type == PIECE_FIGURE && !evaluate(piece.text, sources, &value, error))) {
            error->line = piece.line;
            return NULL;
        }
        if (piece.type == PIECE_FIGURE)
            piece.text = report_format(owner, "%s", value.text);
        g_array_append_val(filled, piece);
    }
    return filled;
}

bool pieces_have_figures(const GArray *pieces)
{
    const char *end = NULL;

    for (guint i = 0; i < pieces->len; i++)
        if (piece_at(pieces, i)->type == PIECE_FIGURE ||
            (piece_at(pieces, i)->type == PIECE_MATHS && find_figure(piece_at(pieces, i)->text, &end) != NULL))
            return true;
    return false;
}
