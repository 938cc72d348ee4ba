#include "app/input/domain.h"

#include "app/language/number.h"
#include "core/base/bit_length.h"
#include "views/report/value.h"

/* Small enough that a formula can cube any of them. */
enum { INTEGER_UNIVERSE = 1000000 };

uint64_t domain_universe(struct key_domain domain)
{
    if (domain.limit > 0)
        return domain.limit;
    return domain.type == KEYS_INTEGERS && domain.hashing != NULL ? INTEGER_UNIVERSE : TEXT_UNIVERSE;
}

static bool fail_to_fit_job(struct key_domain domain, const char *text, bool is_negative, struct error *error)
{
    const char *hint = _("keys=text takes anything, except in median, largest and missing.");

    if (domain.width == SIGNED_32)
        return FAIL(error, NOWHERE, ERROR_RANGE,
                    _("%s does not fit: keys=i32 is from -2147483648 to 2147483647.\n%s"), text, hint);
    if (is_negative)
        hint = _("keys=i32 takes negative integers.");
    return FAIL(error, NOWHERE, ERROR_RANGE, _("%s does not fit: keys=u32 is from 0 to 4294967295.\n%s"), text,
                hint);
}

static bool fail_to_fit(struct key_domain domain, const char *text, struct number number, struct error *error)
{
    if (domain.width != ANY_WIDTH)
        return fail_to_fit_job(domain, text, number.is_negative, error);
    if (domain.type != KEYS_VALUES && domain.limit > 0)
        return FAIL(error, NOWHERE, ERROR_RANGE, _("%s does not fit in 32 bits.\nTry `set type=int64`."), text);
    if (domain.type != KEYS_VALUES)
        return FAIL(error, NOWHERE, ERROR_RANGE,
                    _("%s does not fit in 64 bits.\nKeep integer keys from -2^63 to 2^63-1."), text);
    if (number.is_negative || number.real >= (domain.largest_limit > 0 ? (double)domain.largest_limit : 0x1p48))
        return FAIL(error, NOWHERE, ERROR_RANGE,
                    _("%s does not fit: this bitmap holds 0 to %s.\nA Bloom filter takes any key."), text,
                    SHOW_INDEX(domain.limit - 1));
    return FAIL(error, NOWHERE, ERROR_RANGE,
                _("%s does not fit: this bitmap holds 0 to %s.\nTry `set m=2^%u`. Sparse values suit a Roaring "
                  "bitmap."),
                text, SHOW_INDEX(domain.limit - 1), bit_length(number.whole));
}

bool domain_check_integer(struct key_domain domain, int64_t integer, struct error *error)
{
    char digits[GENERATED_KEY_BYTES];

    if (domain.limit == 0 || domain.type == KEYS_TEXT ||
        (uint64_t)(domain.type == KEYS_INTEGERS && integer < 0 ? ~integer : integer) + domain_bias(domain) <
            domain.limit)
        return true;
    digits[spell_integer(integer, 0, digits)] = '\0';
    return fail_to_fit(
        domain, digits,
        (struct number){.real = (double)integer, .is_negative = integer < 0, .whole = (uint64_t)integer},
        error);
}

static bool fail_on_generated_text(struct key_domain domain, struct error *error)
{
    const char *message = _("These keys are text, and this column holds integers.");

    if (domain.type == KEYS_VALUES)
        message = _("These keys are text, and a bitmap holds integers.");
    else if (domain.hashing != NULL)
        message = _("These keys are text, and formulas take integers.");
    return FAIL(error, NOWHERE, ERROR_NUMBER, "%s\n%s", message, _("Leave out prefix= and like=."));
}

/* Only the two ends of a range are checked, so a range of billions of keys is refused at once. */
bool domain_check_generator(const struct generator *generator, struct key_domain domain, struct error *error)
{
    if (domain.type != KEYS_TEXT && (generator->like != LIKE_INT || generator->prefix != NULL))
        return fail_on_generated_text(domain, error);
    if (generator->draw != DRAW_RANGE)
        return true;
    if (!domain_check_integer(domain, generator->first, error))
        return false;
    return domain_check_integer(domain, generator_number(generator, generator->count - 1), error);
}

const char *domain_hint_for_text(struct key_domain domain)
{
    if (domain.hint_for_text != NULL)
        return domain.hint_for_text;
    if (domain.width != ANY_WIDTH)
        return _("For text, use keys=text.");
    if (domain.type == KEYS_VALUES)
        return _("For text, hash it: `new bloom`.");
    if (domain.hashing != NULL)
        return _("For text, replace the formulas with a hash function: `set hash=xxh3`.");
    return _("For text, make the column one of strings: `set type=string`.");
}

static const char *hint_for_word(struct key_domain domain, const char *word)
{
    if (strchr(word, ',') != NULL || strstr(word, "，") != NULL)
        return _("Separate keys with spaces, and write 1000 or 1_000.");
    if (strstr(word, "..") != NULL)
        return _("A range is written range=1..100.");
    return domain_hint_for_text(domain);
}

static bool fail_on_word(struct key_domain domain, struct key word, struct error *error)
{
    const char *hint = hint_for_word(domain, word.bytes);

    if (domain.type == KEYS_VALUES)
        return FAIL(error, NOWHERE, ERROR_NUMBER,
                    _("\"%s\" is not an integer, and a bitmap holds only integers.\n%s"), SHOW_KEY(word), hint);
    if (domain.hashing != NULL)
        return FAIL(error, NOWHERE, ERROR_NUMBER,
                    _("\"%s\" is not an integer, and formulas take only integers.\n%s"), SHOW_KEY(word), hint);
    return FAIL(error, NOWHERE, ERROR_NUMBER,
                _("\"%s\" is not an integer, and this column holds only integers.\n%s"), SHOW_KEY(word), hint);
}

bool domain_read_integer(struct key_domain domain, struct key typed, int64_t *integer, struct error *error)
{
    const char *word = typed.bytes;
    struct number number;

    if (strlen(word) < typed.length || !number_parse(word, &number) ||
        (!number.is_whole && ABS(number.real) < 0x1p64))
        return fail_on_word(domain, typed, error);
    if (!number_to_integer(number, integer))
        return fail_to_fit(domain, SHOW_TEXT(word), number, error);
    return true;
}
