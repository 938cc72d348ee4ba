#include "app/commands/drills/amounts.h"

#include "app/language/figures.h"
#include "app/language/number.h"
#include "app/language/numerals.h"

#include <math.h>

static const GRegex *compiled(const char *pattern)
{
    static GHashTable *all;

    if (all == NULL)
        all = g_hash_table_new(NULL, NULL);
    if (!g_hash_table_contains(all, pattern))
        g_hash_table_insert(all, (void *)pattern, g_regex_new(pattern, 0, 0, NULL));
    return g_hash_table_lookup(all, pattern);
}

char *answer_replace(char *text, const char *pattern, const char *replacement)
{
    g_autofree char *before = text;

    return g_regex_replace(compiled(pattern), before, -1, 0, replacement, 0, NULL);
}

bool answer_matches(const char *text, const char *pattern)
{
    return g_regex_match(compiled(pattern), text, 0, NULL);
}

char *answer_normalise(const char *text)
{
    g_autofree char *raised = answer_replace(g_utf8_make_valid(text, -1), "[⁻⁰¹²³⁴-⁹]+", "^\\0");
    g_autofree char *plain = g_utf8_normalize(raised, -1, G_NORMALIZE_NFKC);

    return answer_replace(g_utf8_strdown(plain, -1), "^[\\s\"“”`*_]+|[\\s\"“”`*_.。!]+$", "");
}

/* A pattern, and what replaces it. */
struct spelling {
    const char *pattern, *replacement;
};

static char *respell(char *text, const struct spelling *spellings, size_t count)
{
    for (size_t i = 0; i < count; i++)
        text = answer_replace(text, spellings[i].pattern, spellings[i].replacement);
    return text;
}

/* The ways of writing digits and signs become one. */
static const struct spelling DIGITS[] = {
    {"\\\\frac\\{([^{}]*)\\}\\{([^{}]*)\\}", "(\\1)/(\\2)"},
    {"[${}]|\\\\(text|mathrm|boxed|,| )|^- ", ""},
    {"[][]", " "},
    {"\\\\times", "*"},
    {"[÷⁄]", "/"},
    {"[−–—]", "-"},
    {"(\\b(minus|negative)|负)\\s*(?=[0-9一二三四五六七八九十])", "-"},
    {"(?<=[0-9])[,_ ](?=[0-9]{3}(?![0-9]))", ""},
    {"(?<=^0),(?=[0-9])|(?<=[0-9]),(?=[0-9]{1,2}\\s*(%|[kmgt]i?b))|(?<=[0-9])。(?=[0-9])", "."},
    {"(?<![0-9a-z])\\.(?=[0-9])", "0."},
};

/* Asides, reasons and working go, so that only the result is left. After "so" comes the result if working
 * stands before it, and otherwise a comment. */
static const struct spelling WORKING[] = {
    {"(?<=[^-+*/^x×\\s])(?<!\\bln|\\blog|log2|log10|exp|sqrt|ceil|floor)\\s*\\([^()]*\\)$", ""},
    {"^\\([^()]*[a-z]{3}[^()]*\\)$", ""},
    {"(\\b(because|since)\\b|[,;]\\s*as\\b|因为).*", ""},
    {"(\\b(with|at|where|for|when)\\b|其中)\\s*[a-z]\\w*\\s*=\\s*[0-9.%]+", ""},
    {"^.*(=|\\bmod\\b).*(\\b(so|thus|hence|therefore|up to)\\b|所以|因此|取整|(?<=[,;])\\s*即)(?=.*[0-9])", ""},
    {"(?<=[0-9])([^0-9]*?)(\\b(so|thus|hence|therefore)\\b|所以|因此).*", "\\1"},
    {"[^,;]*([=≈→]|->)", " "},
};

static const struct spelling CHINESE[] = {
    {"一(共|般|定|下)|[每这那哪]一", ""},
    {"个半(?=[kmgt兆])", "点5"},
    {"半个?(?=[kmgt兆])|一半$", "0.5"},
    {"(.)成$", "\\1/10"},
    {"(?<=[0-9十百千万])[多来]", ""},
    {"百分之\\s*([^左上]+)", "\\1%"},
    {"([0-9一二两三四五六七八九十百千万亿]+)\\s*分之\\s*([0-9一二两三四五六七八九十]+)", "\\2/\\1"},
    {"\\s*的\\s*(\\S+?)\\s*次(方|幂)", "^\\1"},
    {"(?<=[0-9])\\s+(?=[十百千万亿])|\\s*个(?=\\s*([kmgt兆吉]|字节|比特|位$|bit|byte))", ""},
    {"兆", "m"},
    {"吉", "g"},
    {"字节", "b"},
    {"比特|(?<![槽下个])位(?![置于数])", " bits "},
};

/* A small number in words counts only in an answer that has no digits. */
static const struct spelling WORDS[] = {
    {".*\\b(\\w+ty|\\w+teen|thirds?|fourths?|quarters?|fifths?|tenths?)\\b.*", ""},
    {"\\b(zero|none)\\b", "0"},
    {"\\b(one )?half( a)?\\b", "0.5"},
    {"\\b(one|once)\\b", "1"},
    {"\\b(two|twice)\\b", "2"},
    {"\\bthree\\b", "3"},
    {"\\bfour\\b", "4"},
    {"\\bfive\\b", "5"},
    {"\\bsix\\b", "6"},
    {"\\bseven\\b", "7"},
    {"\\beight\\b", "8"},
    {"\\bnine\\b", "9"},
    {"\\bten\\b", "10"},
};

/* What is left is arithmetic as a drill's formulas have it, and then a unit. */
static const struct spelling ARITHMETIC[] = {
    {"\\b(slot|bucket|bit|node|register)(?=[0-9])", "\\1 "},
    {"(?<=[0-9])(st|nd|rd|th|x|qps)(?![0-9a-z]|\\s*[0-9(])", ""},
    {"([kmgtp])(ilo|ega|iga|era|eta|egs?\\b|igs?\\b)-?", "\\1"},
    {"([kmgtp])(i|e)bi", "\\1i"},
    {"per ?cent", "%"},
    {"\\s*‰", "/10%"},
    {"\\*\\*", "^"},
    {"\\s*<<\\s*", "*2^"},
    {"(?<=[0-9)])(?<!\\b0)\\s*[x×·]\\s*(?=[0-9(]|ln|log)", "*"},
    {"(?<=[0-9]) (in|out of) (?=[0-9.]+\\s*(\\w+illion|thousand)?$)", "/"},
    {"([0-9.]+)\\s*hundred", "(\\1*100)"},
    {"([0-9.]+)\\s*thousand", "(\\1*1e3)"},
    {"([0-9.]+)\\s*(million|mn|mil)s?(?![a-z])", "(\\1*1e6)"},
    {"([0-9.]+)\\s*(billion|bn)s?(?![a-z])", "(\\1*1e9)"},
    {"([0-9.]+)\\s*(trillion|tn)s?(?![a-z])", "(\\1*1e12)"},
};

static char *keep_result(const char *text)
{
    char *result = respell(answer_normalise(text), DIGITS, G_N_ELEMENTS(DIGITS));

    result = respell(result, WORKING, G_N_ELEMENTS(WORKING));

    g_autofree char *chinese = respell(result, CHINESE, G_N_ELEMENTS(CHINESE));

    result = numerals_to_digits(chinese);
    if (strpbrk(result, G_CSET_DIGITS) == NULL)
        result = respell(result, WORDS, G_N_ELEMENTS(WORDS));
    return respell(result, ARITHMETIC, G_N_ELEMENTS(ARITHMETIC));
}

/* A reason may say what it likes. */
bool answer_hedges(const char *text)
{
    g_autofree char *claim = answer_replace(answer_normalise(text), "(\\b(because|since)\\b|因为).*", "");

    return answer_matches(
               claim, "\\b(not|or|than|isn.t|but|except|maybe|perhaps|under|at most|half of)\\b|~~|[≠≤≥]|!=") ||
           answer_matches(claim, "(?<![-=<>])[<>](?![<>])|或|不[是到止]|也可能|也许|除了|超过|以[上下]|最多");
}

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

/* A lone B is bytes in a size, and billions in anything else. */
static struct amount amount_of(const GMatchInfo *match, enum unit asked)
{
    static const char PREFIXES[] = "kmgtp";
    g_autofree char *formula = g_match_info_fetch_named(match, "sum"),
                    *prefix = g_match_info_fetch_named(match, "prefix"),
                    *unit = g_match_info_fetch_named(match, "unit");
    struct amount amount = {compute(formula), .is_in_bits = g_str_has_prefix(unit, "bit"),
                            .is_percentage = unit[0] == '%', .has_unit = prefix[0] != '\0' || unit[0] != '\0'};
    const char *known = prefix[0] != '\0' ? strchr(PREFIXES, prefix[0]) : NULL;
    double power = known != NULL ? (double)(known - PREFIXES) + 1 : 0;
    bool is_billions = asked != UNIT_BYTES && prefix[0] == '\0' && g_str_equal(unit, "b");

    amount.is_size = unit[0] == 'b' && !amount.is_in_bits && !is_billions;
    amount.value *= prefix[0] == 'w' ? 1e4 : 1;
    amount.value *= is_billions ? 1e9 : 1;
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
        "(?| *(?<prefix>[kmgtp]i?|w)|(?<prefix>))(?| "
        "*(?<unit>%|bytes?|bits?|b)|(?<unit>))(?![a-z0-9]|\\.[0-9])";
    g_autofree char *result = keep_result(strlen(text) <= LONGEST_NUMBER ? text : "");
    g_autoptr(GMatchInfo) match = NULL;
    int best = -1, rivals = 0;
    g_autofree char *rest = answer_replace(g_strdup(result), AMOUNT, "#");

    /* Arithmetic that is left over would change the amount. */
    if (answer_hedges(text) || answer_matches(rest, "#\\s*[*^+]|[*/^+(]\\s*#\\s*\\)|[*/^+]\\s*#|[a-z]\\(#"))
        return false;
    for (g_regex_match(compiled(AMOUNT), result, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        struct amount each = amount_of(match, asked);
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
