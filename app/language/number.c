#include "app/language/number.h"

#include "app/language/numerals.h"

#include <glib.h>
#include <math.h>

enum { LIMBS = 4, MOST_BITS = 120 };

/* An integer modulo 2^128, in 32-bit limbs with the lowest first. A 32-bit machine has no such type. */
struct wide {
    uint32_t limbs[LIMBS];
};

static uint64_t wide_low(struct wide x)
{
    return (uint64_t)x.limbs[1] << 32 | x.limbs[0];
}

static void wide_add(struct wide *x, int addend)
{
    uint32_t extension = addend < 0 ? UINT32_MAX : 0;
    uint64_t carry = 0;

    for (size_t i = 0; i < LIMBS; i++) {
        carry += (uint64_t)x->limbs[i] + (i == 0 ? (uint32_t)addend : extension);
        x->limbs[i] = (uint32_t)carry;
        carry >>= 32;
    }
}

/* Long multiplication. Returns whether the product has at most MOST_BITS bits. */
static bool wide_multiply(struct wide *x, uint64_t factor)
{
    uint32_t product[LIMBS + 2] = {0};

    for (size_t j = 0; j < 2; j++, factor >>= 32) {
        uint64_t carry = 0;

        for (size_t i = 0; i < LIMBS; i++) {
            carry += x->limbs[i] * (factor & UINT32_MAX) + product[i + j];
            product[i + j] = (uint32_t)carry;
            carry >>= 32;
        }
        product[LIMBS + j] = (uint32_t)carry;
    }
    memcpy(x->limbs, product, sizeof x->limbs);
    return product[LIMBS - 1] >> MOST_BITS % 32 == 0 && product[LIMBS] == 0 && product[LIMBS + 1] == 0;
}

/* Divides by 10 if that leaves no remainder, and returns whether it did. */
static bool wide_drop_zero(struct wide *x)
{
    struct wide quotient;
    uint64_t rest = 0;

    for (size_t i = LIMBS; i-- > 0;) {
        rest = rest << 32 | x->limbs[i];
        quotient.limbs[i] = (uint32_t)(rest / 10);
        rest %= 10;
    }
    if (rest != 0)
        return false;
    *x = quotient;
    return true;
}

/* digits × 10^exponent, kept in integers so that 18446744073709551615 and 1.1k both come out exact. */
struct decimal {
    struct wide digits;
    int exponent;
    bool overflowed; /* `digits` is not exact, so only `real` can be used */
    double real;
};

static const struct unit {
    const char *name;
    int power_of_ten, power_of_two;
    bool is_bytes;
} UNITS[] = {
    {"", 0, 0, false},     {"%", -2, 0, false},  {"k", 3, 0, false},     {"m", 6, 0, false},
    {"g", 9, 0, false},    {"千", 3, 0, false},  {"万", 4, 0, false},    {"百万", 6, 0, false},
    {"千万", 7, 0, false}, {"亿", 8, 0, false},  {"万亿", 12, 0, false}, {"萬", 4, 0, false},
    {"億", 8, 0, false},   {"w", 4, 0, false},   {"兆", 6, 0, false},    {"b", 0, 0, true},
    {"kb", 3, 0, true},    {"mb", 6, 0, true},   {"gb", 9, 0, true},     {"tb", 12, 0, true},
    {"kib", 0, 10, true},  {"mib", 0, 20, true}, {"gib", 0, 30, true},   {"tib", 0, 40, true},
};

static void multiply(struct decimal *decimal, uint64_t factor)
{
    if (!wide_multiply(&decimal->digits, factor))
        decimal->overflowed = true;
}

/* Returns how many digits there were. An underscore may stand between two. */
static int read_digits(const char **at, unsigned base, struct decimal *decimal)
{
    int count = 0;

    for (; (unsigned)g_ascii_xdigit_value(**at) < base; count++) {
        multiply(decimal, base);
        wide_add(&decimal->digits, g_ascii_xdigit_value(**at));
        decimal->real = decimal->real * base + g_ascii_xdigit_value(**at);
        *at += (*at)[1] == '_' && (unsigned)g_ascii_xdigit_value((*at)[2]) < base ? 2 : 1;
    }
    return count;
}

static bool read_small_integer(const char **at, int *integer)
{
    struct decimal decimal = {0};
    int sign = **at == '-' ? -1 : 1;

    *at += **at == '-' || **at == '+';
    if (read_digits(at, 10, &decimal) == 0 || decimal.real > 1e6)
        return false;
    *integer = sign * (int)decimal.real;
    return true;
}

/* Reads what follows the ^ in 2^32 or 2^32-1. */
static bool read_power(const char **at, struct decimal *decimal)
{
    uint64_t base = wide_low(decimal->digits);
    int power = 0, offset = 0;

    if (decimal->real > 1e18 || !read_small_integer(at, &power))
        return false;
    if ((**at == '-' || **at == '+') && !read_small_integer(at, &offset))
        return false;
    *decimal =
        (struct decimal){.digits = {{1}}, .overflowed = power < 0, .real = pow(decimal->real, power) + offset};
    for (int i = 0; i < power && !decimal->overflowed; i++)
        multiply(decimal, base);
    decimal->overflowed |= decimal->real < 0;
    wide_add(&decimal->digits, offset);
    return true;
}

static bool read_decimal(const char **at, struct decimal *decimal)
{
    int power = 0;

    if (g_ascii_strncasecmp(*at, "0x", 2) == 0) {
        *at += 2;
        return read_digits(at, 16, decimal) > 0;
    }

    int digits = read_digits(at, 10, decimal);

    if (**at == '^' && digits > 0) {
        ++*at;
        return read_power(at, decimal);
    }
    if (**at == '.') {
        ++*at;
        decimal->exponent = -read_digits(at, 10, decimal);
    }
    if (digits - decimal->exponent == 0)
        return false;
    if (g_ascii_tolower(**at) == 'e') {
        ++*at;
        if (!read_small_integer(at, &power))
            return false;
    }
    decimal->exponent += power;
    return true;
}

static void finish(struct decimal decimal, const struct unit *unit, struct number *number)
{
    int exponent = decimal.exponent + unit->power_of_ten;
    double scaled = ldexp(decimal.real, unit->power_of_two);

    number->real = exponent < 0 ? scaled / pow(10, -exponent) : scaled * pow(10, exponent);
    number->is_bytes = unit->is_bytes;
    multiply(&decimal, UINT64_C(1) << unit->power_of_two);
    for (; exponent > 0 && !decimal.overflowed; exponent--)
        multiply(&decimal, 10);
    while (exponent < 0 && wide_drop_zero(&decimal.digits))
        exponent++;

    bool fits = decimal.digits.limbs[2] == 0 && decimal.digits.limbs[3] == 0;

    number->is_whole = !decimal.overflowed && exponent == 0 && fits;
    number->whole = wide_low(decimal.digits);
}

static bool parse_digits_and_unit(const char *text, struct number *number)
{

    /* Superscripts start with these bytes. They are not normalised, because 2³² would become 232. */
    g_autofree char *plain =
        strpbrk(text, "\xc2\xe2") == NULL ? g_utf8_normalize(text, -1, G_NORMALIZE_NFKC) : NULL;
    const char *at = plain != NULL ? plain : text;
    struct decimal decimal = {0};
    bool has_minus = *at == '-';

    at += *at == '-' || *at == '+';
    if (!read_decimal(&at, &decimal))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(UNITS); i++) {
        if (g_ascii_strcasecmp(at, UNITS[i].name) == 0) {
            finish(decimal, &UNITS[i], number);
            g_strlcpy(number->unit, at, sizeof number->unit);
            number->real = has_minus ? -number->real : number->real;
            number->is_negative = number->real < 0;
            return !isnan(number->real);
        }
    }
    return false;
}

bool number_parse(const char *text, struct number *number)
{
    if (strnlen(text, LONGEST_NUMBER + 1) > LONGEST_NUMBER)
        return false;
    if (parse_digits_and_unit(text, number))
        return true;

    g_autofree char *digits =
        !g_str_is_ascii(text) && g_utf8_validate(text, -1, NULL) ? numerals_to_digits(text) : NULL;

    return digits != NULL && parse_digits_and_unit(digits, number);
}

bool number_to_integer(struct number number, int64_t *integer)
{
    *integer = (int64_t)(number.is_negative ? 0 - number.whole : number.whole);
    return number.is_whole && number.whole <= (uint64_t)INT64_MAX + number.is_negative;
}
