#include "app/commands/drills/draws.h"

#include "app/language/number.h"

#include <math.h>

enum { MOST_DRAWN = 64 };

struct value value_of_number(double number)
{
    return number >= 0 && number < 0x1p53 && number == floor(number) ? value_count((uint64_t)number)
                                                                     : value_real(number);
}

static double group_number(const GMatchInfo *match, int group, double otherwise)
{
    g_autofree char *text = g_match_info_fetch(match, group);
    struct number number;

    if (text == NULL || text[0] == '\0')
        return otherwise;
    return number_parse(text, &number) ? number.real : NAN;
}

/* A step such as 0.01 is not exact in binary, so the sum is rounded to the decimal that was meant. */
static double nth_of_range(double low, double step, uint64_t n)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];

    return g_ascii_strtod(g_ascii_formatd(digits, sizeof digits, "%.14g", low + (double)n * step), NULL);
}

static bool draw_from_range(const GMatchInfo *match, struct random *random, struct report *owner,
                            struct value *value, struct error *error)
{
    double wanted = group_number(match, 1, 0), low = group_number(match, 2, 0),
           step = group_number(match, 4, 1);
    double size = floor((group_number(match, 3, 0) - low) / step + 1e-9) + 1;

    if (!(step > 0 && size >= 1 && size < 0x1p53 && wanted <= fmin(size, MOST_DRAWN)))
        return FAIL(error, NOWHERE, ERROR_RANGE,
                    _("Nothing can be drawn from this range.\nWrite it like 1..9, 0.5..4 by 0.01, or 5 of "
                      "1..99, for up to %d different numbers."),
                    MOST_DRAWN);

    if (isnan(group_number(match, 4, NAN)) &&
        (low != floor(low) || group_number(match, 3, 0) != low + size - 1))
        return FAIL(error, NOWHERE, ERROR_RANGE,
                    _("A range with fractions needs its step.\nWrite it like 0.1..0.9 by 0.01."));

    size_t count = (size_t)fmax(wanted, 1);
    struct value *items = report_allocate(owner, count, sizeof *items);
    uint64_t drawn[MOST_DRAWN];

    for (size_t i = 0; i < count;) {
        bool is_new = true;

        drawn[i] = random_below(random, (uint64_t)size);
        for (size_t j = 0; j < i; j++)
            is_new &= drawn[j] != drawn[i];
        items[i] = value_of_number(nth_of_range(low, step, drawn[i]));
        i += is_new;
    }
    *value = wanted > 0 ? value_list(items, count) : items[0];
    return true;
}

bool draw_value(const char *text, struct random *random, struct report *owner, struct value *value,
                struct error *error)
{
    static GRegex *range;
    g_autoptr(GMatchInfo) match = NULL;
    struct number number;

    if (range == NULL)
        range = g_regex_new("^(?:(\\d+) +of +)?(\\S+?) *\\.\\. *(\\S+)(?: +by +(\\S+))?$", 0, 0, NULL);
    if (g_regex_match(range, text, 0, &match))
        return draw_from_range(match, random, owner, value, error);
    if (strstr(text, "..") != NULL || g_regex_match_simple("^[\\d.]+ *(-|~|to) *[\\d.]+$", text, 0, 0))
        return FAIL(error, NOWHERE, ERROR_SYNTAX,
                    _("This is not a range.\nWrite it like 1..9, 0.5..4 by 0.01, or 5 of 1..99."));

    g_auto(GStrv) words = g_regex_split_simple("[\\s,]+(?=[^\\s,])", text, 0, 0);
    const char *word = words[random_below(random, g_strv_length(words))];

    *value = number_parse(word, &number) ? value_of_number(number.real) : report_keep(owner, value_text(word));
    return true;
}
