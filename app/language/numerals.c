#include "app/language/numerals.h"

#include <glib.h>
#include <stdbool.h>

static const struct {
    const char *characters;
    double value;
} NUMERALS[] = {
    {"零〇", 0}, {"一", 1}, {"二两", 2}, {"三", 3},   {"四", 4},    {"五", 5},     {"六", 6},     {"七", 7},
    {"八", 8},   {"九", 9}, {"十", 10},  {"百", 100}, {"千", 1000}, {"万萬", 1e4}, {"亿億", 1e8},
};

/* Returns -1 for any other character. */
static double value_of_numeral(gunichar character)
{
    for (size_t i = 0; i < G_N_ELEMENTS(NUMERALS); i++)
        if (g_utf8_strchr(NUMERALS[i].characters, -1, character) != NULL)
            return NUMERALS[i].value;
    return -1;
}

/* The number that digits with no unit among them stand for, as in 一点五 or 2000. */
static double read_digits(const char *at, const char *end)
{
    g_autoptr(GString) plain = g_string_new(NULL);

    for (; at < end; at = g_utf8_next_char(at)) {
        double value = value_of_numeral(g_utf8_get_char(at));

        g_string_append_c(plain, value >= 0 ? (char)('0' + (int)value) : g_ascii_isdigit(*at) ? *at : '.');
    }
    return g_ascii_strtod(plain->str, NULL);
}

/* A number is split at its largest unit: what stands before it multiplies it, and what follows is added.
 * `above` is the unit just before this part, or 0. */
static double read_number(const char *start, const char *end, double above)
{
    const char *largest = NULL;
    double unit = 9;

    for (const char *at = start; at < end; at = g_utf8_next_char(at)) {
        if (value_of_numeral(g_utf8_get_char(at)) > unit) {
            unit = value_of_numeral(g_utf8_get_char(at));
            largest = at;
        }
    }
    if (largest == NULL) /* A lone digit after a unit counts tenths of it: 一万五 is 15,000. */
        return read_digits(start, end) *
               (above > 0 && start < end && g_utf8_next_char(start) == end ? above / 10 : 1);

    double multiplier = read_number(start, largest, 0);
    bool is_implied =
        multiplier == 0 && (largest == start || !g_ascii_isdigit(*start)); /* as in 十五 and 一千零十 */

    return (is_implied ? 1 : multiplier) * unit + read_number(g_utf8_next_char(largest), end, unit);
}

static gboolean replace_number(const GMatchInfo *match, GString *out, G_GNUC_UNUSED void *context)
{
    g_autofree char *number = g_match_info_fetch(match, 0);
    char digits[G_ASCII_DTOSTR_BUF_SIZE];

    if (g_str_is_ascii(number))
        g_string_append(out, number);
    else
        g_string_append(out, g_ascii_formatd(digits, sizeof digits, "%.15g",
                                             read_number(number, number + strlen(number), 0)));
    return FALSE;
}

char *numerals_to_digits(const char *text)
{
    g_autoptr(GRegex) number = g_regex_new("(?:[0-9零〇一二两三四五六七八九十百千万萬亿億]|(?<=[0-"
                                           "9零一二两三四五六七八九])[.点](?=[0-9零一二三四五六七八九])){1,24}",
                                           0, 0, NULL);

    return g_regex_replace_eval(number, text, -1, 0, 0, replace_number, NULL, NULL);
}
