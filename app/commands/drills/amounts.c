#include "app/commands/drills/amounts.h"

#include "app/commands/drills/answer_text.h"
#include "app/language/figures.h"
#include "app/language/number.h"

#include <math.h>

/* A minus sign between plain numbers makes a range or a date, and not a difference. */
static double compute(const char *formula)
{
    g_autoptr(GPtrArray) no_fields = g_ptr_array_new();
    struct error error = {0};
    struct value value;

    if (g_str_has_prefix(formula, "0b"))
        return (double)g_ascii_strtoull(formula + 2, NULL, 2);
    if (answer_matches(formula, "^[0-9. ]+-[-0-9. ]+$"))
        return NAN;

    bool ok = figures_compute(formula, no_fields, &value, &error);

    error_clear(&error);
    return ok ? figure_number(value) : NAN;
}

static struct amount amount_of(const GMatchInfo *match)
{
    static const char PREFIXES[] = "kmgtp";
    g_autofree char *formula = g_match_info_fetch_named(match, "sum"),
                    *prefix = g_match_info_fetch_named(match, "prefix"),
                    *unit = g_match_info_fetch_named(match, "unit");
    struct amount amount = {compute(formula), .is_in_bits = g_str_has_prefix(unit, "bit"),
                            .is_percentage = unit[0] == '%', .has_unit = prefix[0] != '\0' || unit[0] != '\0'};
    const char *known = prefix[0] != '\0' ? strchr(PREFIXES, prefix[0]) : NULL;
    double power = known != NULL ? (double)(known - PREFIXES) + 1 : 0;

    amount.is_size = unit[0] == 'b' && !amount.is_in_bits;
    amount.may_be_billions = prefix[0] == '\0' && g_str_equal(unit, "b");
    amount.value *= prefix[0] == 'w' ? 1e4 : 1;
    amount.value /= amount.is_percentage ? 100 : 1;
    amount.binary = amount.value * pow(1024, power);
    amount.value = g_str_has_suffix(prefix, "i") ? amount.binary : amount.value * pow(1000, power);
    return amount;
}

static bool has_unit_asked_for(struct amount amount, enum unit asked)
{
    return asked == UNIT_BYTES ? amount.is_size : asked == UNIT_RATE && amount.is_percentage;
}

/* Whether the amount is a plain number that the question gives, as 79 is in "79 lands in slot 3". */
static bool is_given_by(const char *question, const GMatchInfo *match)
{
    g_autofree char *number = g_match_info_fetch_named(match, "sum"),
                    *word = g_strconcat(" ", number, " ", NULL);
    g_autofree char *plain =
                        answer_replace(g_strconcat(" ", question, " ", NULL), "(?<=[0-9]),(?=[0-9]{3})", ""),
                    *numbers = answer_replace(g_strdup(plain), "([^0-9.]|\\.(?![0-9]))+", " ");

    return strstr(numbers, word) != NULL;
}

bool amount_read(const char *text, const char *question, enum unit asked, struct amount *amount)
{
    static const char AMOUNT[] =
        "(?<![a-z0-9.])(?<sum>(?<term>-?(0x[0-9a-f]+|0b[01]+|[0-9]+(\\.[0-9]+)?(e[-+]?[0-9]+)?|e(?=\\^)|"
        "(ln|log2|log10|exp|sqrt|ceil|floor)?\\((?&sum)\\)))( *[-+*/^] *(?&term))*+)"
        "(?| *(?<prefix>[kmgtp]i?|w)|(?<prefix>))"
        "(?| *(?<unit>%|bytes?|bits?|b)|(?<unit>))(?![a-z0-9]|\\.[0-9])";
    g_autofree char *result = answer_result(strlen(text) <= LONGEST_NUMBER ? text : "");
    g_autoptr(GMatchInfo) match = NULL;
    int best = -1, rivals = 0;
    g_autofree char *rest = answer_replace(g_strdup(result), AMOUNT, "#");

    /* Arithmetic that is left over would change the amount. */
    if (answer_hedges(text) || answer_matches(rest, "#\\s*[*^+]|[*/^+(]\\s*#\\s*\\)|[*/^+]\\s*#|[a-z]\\(#"))
        return false;
    for (g_regex_match(answer_pattern(AMOUNT), result, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        struct amount each = amount_of(match);
        int fitness = 2 * has_unit_asked_for(each, asked) + !is_given_by(question, match);

        rivals = fitness > best ? 0 : rivals + (fitness == best);
        if (fitness > best)
            *amount = each;
        best = MAX(best, fitness);
    }
    if (best < 0 || rivals > 0)
        return false;
    amount->may_be_bits = g_utf8_validate(text, -1, NULL) && answer_matches(text, "[0-9 ][kKMGT]b\\b");
    amount->is_in_words = !answer_matches(result, "^[\\s~(-]*[0-9]");
    return isfinite(amount->value);
}
