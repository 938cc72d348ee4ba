#include "app/commands/drills/amounts.h"

#include "app/language/number.h"
#include "app/language/numerals.h"

#include <glib.h>
#include <math.h>

/* Takes over `text`. */
static char *replace(char *text, const char *pattern, const char *replacement)
{
    static GHashTable *compiled;
    g_autofree char *before = text;

    if (compiled == NULL)
        compiled = g_hash_table_new(NULL, NULL);
    if (!g_hash_table_contains(compiled, pattern))
        g_hash_table_insert(compiled, (void *)pattern, g_regex_new(pattern, 0, 0, NULL));
    return g_regex_replace(g_hash_table_lookup(compiled, pattern), before, -1, 0, replacement, 0, NULL);
}

char *answer_normalise(const char *text)
{
    g_autofree char *raised = replace(g_utf8_make_valid(text, -1), "[⁻⁰¹²³⁴-⁹]+", "^\\0");
    g_autofree char *plain = g_utf8_normalize(raised, -1, G_NORMALIZE_NFKC);

    return replace(g_utf8_strdown(plain, -1), "^[\\s\"“”`*_]+|[\\s\"“”`*_.。!]+$", "");
}

/* Brings the spellings that people use to those that the number parser knows, in this order. */
static char *respell(const char *text)
{
    static const char *const SPELLINGS[][2] = {
        {"[][$]", ""},
        {"^(答案|结果)?\\s*(应该|可能)?(是|为|:)|^(大约|大概|差不多|约)?只?(需要|要|有)|[吧啊]$", ""},
        {"^(槽位|桶|节点|寄存器)", ""},
        {"^半个?(?=[kmgt兆])", "0.5"},
        {"^(.)成$", "\\1/10"},
        {"(?<=[\\d十百千万])[多来]", ""},
        {"(?<=\\d)。(?=\\d)", "."},
        {"^(.*)百分之(.+?)(左右|上下)?$", "\\1\\2%"},
        {"^(大约|大概|约)?(.+)分之(.+?)(左右|上下)?$", "\\3/\\2"},
        {"的\\s*(\\S+?)\\s*次(方|幂)", "^\\1"},
        {"^一半$", "0.5"},
        {"个?\\s*(兆|m)(字节|b)$", "mb"},
        {"兆", "m"},
        {"吉", "g"},
        {"个(?=\\s*([kmgt]|字节|比特|位|bit|byte))", ""},
        {"\\s*\\([^()]*\\)$|[,;]\\s*(because|since|as\\b|因为).*", ""},
        {"^.*([=≈→]|->)", ""},
        {"^\\s*(slot|bucket|bit|node|register|第)|(?<=\\d)(st|nd|rd|th)\\b|号(位|槽位?|桶|节点|寄存器)?$", ""},
        {"^\\s*0,(?=\\d)", "0."},
        {"^\\s*(~|about\\b|around\\b|roughly\\b|approx(imately|\\.)?|大约|大概|差不多|约)(是|为|等于)?|(左右|"
         "上下)$",
         ""},
        {"−", "-"},
        {"([kmgt])((ilo|ega|iga|era)bytes?|egs?$|igs?$)", "\\1b"},
        {"([kmgt])(i|e)bibytes?", "\\1ib"},
        {"per ?cent", "%"},
        {" in ", "/"},
        {"\\s*[x×*]\\s*10\\^", "e"},
        {"(?<=\\d),(?=\\d{3}(\\D|$))", ""},
        {"\\s*(pass(es)?|parts?|counters?|match(es)?|keys?|bands?|rows?|slots?|runs?|nodes?|probes?|times|"
         "pairs?|"
         "quer(y|ies)|buckets?|hash(es)?|entries|values|x|×|[个次条台]\\p{Han}{0,4}|倍|遍|趟|对|份|段|行|轮)$",
         ""},
        {"\\s", ""},
    };
    char *result = answer_normalise(text);

    for (size_t i = 0; i < G_N_ELEMENTS(SPELLINGS); i++)
        result = replace(result, SPELLINGS[i][0], SPELLINGS[i][1]);

    g_autofree char *spelled = result;

    return numerals_to_digits(spelled);
}

bool amount_read(const char *text, struct amount *amount)
{
    static const char *const SCALES[] = {"thousand", "million", "billion", "trillion"};
    static GRegex *form;
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *brief = respell(strlen(text) <= LONGEST_NUMBER ? text : "");
    struct number number;

    if (form == NULL)
        form = g_regex_new(
            "^(.+?)(?:/([\\d.]+))?(thousand|million|billion|trillion)?(?:(bits?|位|比特)|bytes?|字节)?()$", 0,
            0, NULL);
    if (!g_regex_match(form, brief, 0, &match))
        return false;

    g_autofree char *digits = g_match_info_fetch(match, 1), *divisor = g_match_info_fetch(match, 2),
                    *scale = g_match_info_fetch(match, 3), *bits = g_match_info_fetch(match, 4);

    if (!number_parse(digits, &number))
        return false;

    static const char POWERS[] = "kmgt";
    const char *power = number.unit[0] != '\0' && number.unit[1] != 'i' ? strchr(POWERS, number.unit[0]) : NULL;

    *amount = (struct amount){number.real, .is_in_bits = bits[0] != '\0', .is_size = number.is_bytes};
    if (divisor[0] != '\0')
        amount->value /= g_ascii_strtod(divisor, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(SCALES); i++)
        if (g_str_equal(scale, SCALES[i]))
            amount->value *= pow(1000, (double)i + 1);
    amount->binary = amount->value * (power != NULL ? pow(1.024, (double)(power - POWERS) + 1) : 1);
    return true;
}
