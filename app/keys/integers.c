#include "app/keys/integers.h"

#include "app/language/blanks.h"
#include "app/language/number.h"
#include "views/report/value.h"

static bool is_separator(const char *at, enum comma comma)
{
    if (g_ascii_isdigit(*at))
        return false;
    if (*at == ',')
        return comma != COMMA_GROUPS_DIGITS;
    return g_unichar_isspace(g_utf8_get_char(at)) ||
           g_utf8_strchr(";[](){}\"'\v，；、“”", -1, g_utf8_get_char(at)) != NULL;
}

/* Takes the next word off `rest`. It is empty at the end of the line. */
static struct key next_word(struct key *rest, enum comma comma)
{
    const char *start = rest->bytes, *end = start + rest->length;

    while (start < end && is_separator(start, comma))
        start = g_utf8_next_char(start);

    const char *stop = start;

    while (stop < end && !is_separator(stop, comma))
        stop = g_utf8_next_char(stop);
    *rest = (struct key){stop, (size_t)(end - stop)};
    return (struct key){start, (size_t)(stop - start)};
}

/* 1,000 or 12,345,678 */
static bool has_grouped_digits(struct key word)
{
    size_t sign = word.length > 0 && (word.bytes[0] == '-' || word.bytes[0] == '+'),
           length = word.length - sign;

    for (size_t i = 0; i < length; i++)
        if ((length - i) % 4 == 0 && i > 0 ? word.bytes[sign + i] != ','
                                           : !g_ascii_isdigit(word.bytes[sign + i]))
            return false;
    return length > 4 && length % 4 != 0;
}

static bool parse_integer(struct key word, int64_t *integer, struct error *error)
{
    size_t sign = word.bytes[0] == '-' || word.bytes[0] == '+';
    bool is_integer = word.length > sign, overflows = false;
    int direction = word.bytes[0] == '-' ? -1 : 1;

    *integer = 0;
    for (size_t i = sign; i < word.length && is_integer; i++) {
        if (g_ascii_isdigit(word.bytes[i]))
            overflows |= __builtin_mul_overflow(*integer, 10, integer) ||
                         __builtin_add_overflow(*integer, direction * (word.bytes[i] - '0'), integer);
        else
            is_integer = word.bytes[i] == ',' && has_grouped_digits(word);
    }
    if (!is_integer)
        return FAIL(error, NOWHERE, "number",
                    "\"%s\" is not an integer.\nCorrect or delete it; only the first lines may hold words.",
                    SHOW_KEY(word));
    return !overflows ||
           FAIL(error, NOWHERE, "range", "%s does not fit in 64 bits.\nCorrect or delete it.", SHOW_KEY(word));
}

/* 1e6 is no word: skipping it as a title would lose a number. */
static bool holds_words(struct key line, enum comma comma)
{
    for (struct key word = next_word(&line, comma); word.length > 0; word = next_word(&line, comma)) {
        g_autofree char *text = g_strndup(word.bytes, word.length);
        struct number number;

        for (const char *at = text; *at != '\0'; at = g_utf8_next_char(at))
            if (g_unichar_isalpha(g_utf8_get_char(at)) && !number_parse(text, &number))
                return true;
    }
    return false;
}

static bool reads_one_way(struct key line, struct error *error)
{
    if (memchr(line.bytes, ',', line.length) == NULL)
        return true;

    struct key word = next_word(&line, COMMA_GROUPS_DIGITS);

    if (!has_grouped_digits(word) || next_word(&line, COMMA_GROUPS_DIGITS).length > 0)
        return true;

    g_autoptr(GString) one = g_string_new(SHOW_KEY(word)), several = g_string_new(SHOW_KEY(word));

    g_string_replace(one, ",", "", 0);
    g_string_replace(several, ",", " and ", 0);
    return FAIL(
        error, NOWHERE, "ambiguous",
        "%s could be the one number %s, or %s.\nAdd sep=line if commas group digits, or sep=comma if they "
        "separate numbers.",
        SHOW_KEY(word), one->str, several->str);
}

static enum read_result fail_at_line(const struct integer_scanner *scanner, struct error *error)
{
    reader_blame(scanner->reader, error);
    return READ_FAILED;
}

static enum read_result next_line(struct integer_scanner *scanner, struct error *error)
{
    enum read_result result = reader_next(scanner->reader, &scanner->rest, error);

    if (result == READ_END && !scanner->has_begun && scanner->heading_lines > 0) {
        error_set(error, NOWHERE, "number",
                  "the file ends with no integer in it, only words.\nFor words, use a Bloom filter; in a job, "
                  "keys=text.");
        return fail_at_line(scanner, error);
    }
    if (result != READ_OK)
        return result;
    if (reader_gave_piece(scanner->reader)) /* a line so long is neither a heading nor one number */
        return READ_OK;
    scanner->blank_lines += trim(scanner->rest).length == 0;
    if (!scanner->has_begun && holds_words(scanner->rest, scanner->comma)) {
        scanner->heading_lines++;
        scanner->rest.length = 0;
    }
    if (scanner->comma == COMMA_UNSAID && !reads_one_way(scanner->rest, error))
        return fail_at_line(scanner, error);
    return READ_OK;
}

enum read_result integers_next(struct integer_scanner *scanner, int64_t *integer, struct error *error)
{
    struct key word = {0};

    while (scanner->rest.length == 0 || (word = next_word(&scanner->rest, scanner->comma)).length == 0) {
        enum read_result result = next_line(scanner, error);

        if (result != READ_OK)
            return result;
    }
    scanner->has_begun = true;
    return parse_integer(word, integer, error) ? READ_OK : fail_at_line(scanner, error);
}

/* The number that the digits at the start of eight bytes spell, and how many they are. */
static inline uint64_t leading_digits(const char *text, size_t *count)
{
    uint64_t bytes = 0;

    memcpy(&bytes, text, 8);
    bytes = GUINT64_FROM_LE(bytes) ^ 0x3030303030303030U;

    uint64_t not_digits = ((bytes + 0x7676767676767676U) | bytes) & 0x8080808080808080U;

    *count = not_digits != 0 ? (size_t)__builtin_ctzll(not_digits) / 8 : 8;
    bytes = bytes << (32 - 4 * *count) << (32 - 4 * *count);
    bytes = (bytes * 10 + (bytes >> 8)) & 0x00ff00ff00ff00ffU; /* pairs of digits, then fours, then all eight */
    bytes = (bytes * 100 + (bytes >> 16)) & 0x0000ffff0000ffffU;
    return (bytes * 10000 + (bytes >> 32)) & UINT32_MAX;
}

/* Bit i tells whether byte i of 64 is a line feed. */
static inline uint64_t line_ends(const char *text)
{
    const uint64_t low_bits = 0x7f7f7f7f7f7f7f7fU;
    uint64_t ends = 0;

#pragma GCC unroll 8
    for (unsigned i = 0; i < 64; i += 8) {
        uint64_t bytes = 0;

        memcpy(&bytes, text + i, 8);
        bytes = GUINT64_FROM_LE(bytes) ^ 0x0a0a0a0a0a0a0a0aU;
        ends |= ~(((bytes & low_bits) + low_bits) | bytes | low_bits) * 0x0002040810204081U >> 56 << i;
    }
    return ends;
}

/* A minus sign, up to sixteen digits and a CR, the first and last being optional. */
static inline bool parse_plain(const char *at, const char *end, uint64_t *value)
{
    static const uint64_t POWERS[] = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000};
    bool is_negative = *at == '-';
    size_t first = 0, second = 0;
    uint64_t number = leading_digits(at += is_negative, &first), rest = leading_digits(at + 8, &second);

    if (first == 8)
        number = number * POWERS[second] + rest;
    at += first == 8 ? 8 + second : first;
    *value = is_negative ? 0 - number : number;
    return first > 0 && (at == end || (at + 1 == end && *at == '\r'));
}

size_t integers_take_plain(struct integer_scanner *scanner, uint64_t bias, uint64_t limit, uint64_t *values,
                           size_t most)
{
    enum { WINDOW = 64, SLACK = 24, LONGEST = 16 };
    size_t count = 0, used = 0;

    if (scanner->rest.length > 0 || !scanner->has_begun)
        return 0;

    struct key text = reader_peek(scanner->reader);

    /* Line ends are found first, so that no line must wait for the one before it to be parsed. */
    for (size_t window = 0; window + WINDOW + SLACK <= text.length && window <= used + LONGEST;
         window += WINDOW) {
        for (uint64_t ends = line_ends(text.bytes + window); ends != 0; ends &= ends - 1, count++) {
            size_t end = window + (size_t)__builtin_ctzll(ends);

            if (count == most || !parse_plain(text.bytes + used, text.bytes + end, &values[count]) ||
                (values[count] += bias) >= limit) {
                reader_skip(scanner->reader, used, count);
                return count;
            }
            used = end + 1;
        }
    }
    reader_skip(scanner->reader, used, count);
    return count;
}
