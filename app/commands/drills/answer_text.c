#include "app/commands/drills/answer_text.h"

#include "app/language/numerals.h"

#include <string.h>

const GRegex *answer_pattern(const char *pattern)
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

    return g_regex_replace(answer_pattern(pattern), before, -1, 0, replacement, 0, NULL);
}

bool answer_matches(const char *text, const char *pattern)
{
    return g_regex_match(answer_pattern(pattern), text, 0, NULL);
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
    {"(?<=[0-9])[, ](?=[0-9]{3}(?![0-9]))|(?<=[0-9a-f])_(?=[0-9a-f])|^\\+|(?<=[0-9])\\.(?![0-9])", ""},
    {"(?<=^0),(?=[0-9])|(?<=[0-9]),(?=[0-9]{1,2}\\s*(%|[kmgt]i?b))|(?<=[0-9])。(?=[0-9])", "."},
    {"(?<![0-9a-z])\\.(?=[0-9])", "0."},
    /* In "2^7 million", the scale is that of the whole power. */
    {"^([0-9.]+[e^x/][-+0-9a-f.^]+)\\s*(thousand|(m|b|tr)illion|[百千万亿萬億])", "(\\1)*1\\2"},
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
    {"字节", "bytes"},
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

char *answer_result(const char *text)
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
