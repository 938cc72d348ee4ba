#include "app/commands/experiments/ranges.h"

#include "app/language/number.h"
#include "app/language/param_values.h"
#include "views/report/scale.h"

#include <math.h>

enum { MOST_VALUES = 1000, EVERY_VALUE_UP_TO = 32, USUAL_VALUES = 20 };

struct stride {
    double size;
    bool multiplies;
};

static bool has_ends(const char *text)
{
    g_auto(GStrv) ends = split_range(text);

    return g_strv_length(ends) > 1;
}

bool token_is_range(struct token token, const struct param_spec *spec)
{
    g_auto(GStrv) parts = split_at_commas(token.text);

    return has_ends(token.text) || (spec_is_numeric(spec) && g_strv_length(parts) > 1);
}

static bool is_named(const struct param_spec *spec)
{
    return spec->type == PARAM_CHOICE || spec->type == PARAM_CHOICES;
}

static bool read_value(struct token token, const struct param_spec *spec, const char *text, double *value,
                       struct error *error)
{
    g_autoptr(Params) params = params_new(NULL);

    if (!params_parse(params, spec, text, token.place, error))
        return false;
    *value = params_real(params, spec->name);
    if (*value > 0x1p53)
        return FAIL(error, token.place, ERROR_RANGE, _("%s is too large to sweep.\nKeep to 2^53 or less."),
                    SHOW_TEXT(text));
    return true;
}

static struct stride usual_stride(const struct param_spec *spec, double first, double last)
{
    double unit = spec->type == PARAM_FRACTION ? 0 : (double)MAX(spec->multiple, 1);

    if (unit > 0 && last - first < EVERY_VALUE_UP_TO * unit)
        return (struct stride){unit};
    if (first > 0 && last >= 100 * first)
        return (struct stride){last > 1e7 * first || (unit == 0 && last >= 1000 * first) ? 10 : 2, true};

    double size = round_up_nicely((last - first) / USUAL_VALUES);

    return (struct stride){unit > 0 ? ceil(size / unit) * unit : size};
}

static bool read_stride(const char *step, struct place place, struct stride *stride, struct error *error)
{
    struct number number;

    stride->multiplies = step[0] == 'x' || step[0] == '*';
    if (!number_parse(step + stride->multiplies, &number) || number.real <= stride->multiplies ||
        !isfinite(number.real))
        return FAIL(
            error, place, ERROR_NUMBER,
            _("step=%s does not move forward.\nWrite step=32 to add 32 each time, or step=x2 to double."),
            SHOW_TEXT(step));
    stride->size = number.real;
    return true;
}

static int compare_values(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void append_if_new(GArray *values, double value)
{
    if (values->len == 0 || value > g_array_index(values, double, values->len - 1))
        g_array_append_val(values, value);
}

static bool read_list(struct token token, const struct param_spec *spec, GArray *values, struct error *error)
{
    g_auto(GStrv) parts = split_at_commas(token.text);
    guint count = g_strv_length(parts);
    g_autofree double *listed = g_new(double, count);

    for (guint i = 0; i < count; i++)
        if (!read_value(token, spec, parts[i], &listed[i], error))
            return false;
    qsort(listed, count, sizeof *listed, compare_values);
    for (guint i = 0; i < count; i++)
        append_if_new(values, listed[i]);
    return true;
}

static bool read_span(struct token token, const struct param_spec *spec, const char *step,
                      struct place step_place, GArray *values, struct error *error)
{
    g_auto(GStrv) parts = split_range(token.text);
    g_autofree char *rest = g_strjoinv("..", parts + 1);
    const char *ends[] = {parts[0], rest};
    double first = 0, last = 0, unit = (double)MAX(spec->multiple, 1);

    if (!read_value(token, spec, ends[0], &first, error) || !read_value(token, spec, ends[1], &last, error))
        return false;
    if (first > last)
        return FAIL(error, token.place, ERROR_RANGE, _("This range runs backwards.\nWrite %s=%s..%s."),
                    spec->name, SHOW_TEXT(ends[1]), SHOW_TEXT(ends[0]));

    struct stride stride = usual_stride(spec, first, last);

    if (step != NULL && !read_stride(step, step_place, &stride, error))
        return false;
    if (stride.multiplies && first == 0)
        return FAIL(error, token.place, ERROR_RANGE,
                    _("A range that starts at 0 cannot grow by multiplying.\nStart the range at 1."));
    for (unsigned i = 0; i <= MOST_VALUES; i++) {
        double value = stride.multiplies ? first * pow(stride.size, i) : first + stride.size * i;

        if (value > last * (1 + 1e-12)) {
            if (step == NULL) /* A step that we chose must not lose the end that was asked for. */
                append_if_new(values, last);
            return true;
        }
        if (spec->type != PARAM_FRACTION)
            value = round(value / unit) * unit;
        else if (value > last * (1 - 1e-12))
            value = last;
        append_if_new(values, value);
    }
    return FAIL(error, step_place, ERROR_LIMIT,
                _("That is more than %d points.\nTake a larger step=, or step=x2."), MOST_VALUES);
}

bool range_read(struct token token, const struct param_spec *spec, const char *step, struct place step_place,
                struct sweep_axis *axis, struct report *report, struct error *error)
{
    GArray *values = report_array(report, sizeof(double));

    if (is_named(spec))
        return FAIL(error, token.place, ERROR_USAGE,
                    _("%s= is not a number, so it has no range.\nList its choices, as in `sweep %s=%s,%s`."),
                    spec->name, spec->name, spec->choices[0], spec->choices[1]);
    if (!spec_is_numeric(spec))
        return FAIL(
            error, token.place, ERROR_USAGE,
            _("%s= is not a number, so it has no range.\nMake an object for each choice, and `compare @a @b`."),
            spec->name);
    bool ok = has_ends(token.text) ? read_span(token, spec, step, step_place, values, error)
                                   : read_list(token, spec, values, error);

    if (!ok)
        return false;
    *axis = (struct sweep_axis){spec->name, spec->type == PARAM_FRACTION ? VALUE_RATE : VALUE_COUNT,
                                (double *)(void *)values->data, values->len};
    return true;
}

bool token_lists_choices(struct token token, const struct param_spec *spec)
{
    g_auto(GStrv) parts = split_at_commas(token.text);

    return is_named(spec) && g_strv_length(parts) > 1;
}

bool choices_read(struct token token, const struct param_spec *spec, struct sweep_axis *axis,
                  struct report *report, struct error *error)
{
    g_auto(GStrv) parts = split_at_commas(token.text);
    const char **choices = report_allocate(report, g_strv_length(parts) + 1, sizeof *choices);
    size_t count = 0;

    for (; parts[count] != NULL; count++) {
        uint64_t index = 0;

        if (!choose(parts[count], spec->choices, spec->name, token.place, &index, error))
            return false;
        if (g_strv_contains(choices, spec->choices[index]))
            return FAIL(error, token.place, ERROR_CONFLICT, _("%s is listed twice.\nKeep one of them."),
                        spec->choices[index]);
        choices[count] = spec->choices[index];
    }
    *axis = (struct sweep_axis){spec->name, VALUE_TEXT, .count = count, .choices = choices};
    return true;
}
