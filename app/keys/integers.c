#include "app/keys/integers.h"

#include "app/language/blanks.h"
#include "app/language/number.h"
#include "views/report/value.h"

/* A line with more is data, whatever words are among them. */
enum { MOST_INTEGERS_IN_HEADING = 16 };

static bool is_digit(const char *at)
{
    return g_ascii_isdigit(*at) || ((unsigned char)*at >= 0x80 && g_unichar_isdigit(g_utf8_get_char(at)));
}

/* What people group digits with: a comma, an apostrophe, or a space that does not break. */
static bool is_group_mark(const char *at)
{
    gunichar character = g_utf8_get_char(at);

    return character == ',' || character == '\'' || character == 0xa0 || character == 0x202f;
}

static bool is_separator(const char *at)
{
    return !g_ascii_isdigit(*at) &&
           (*at == ',' || is_space(at) || g_utf8_strchr(";[](){}\"'，；、“”", -1, g_utf8_get_char(at)) != NULL);
}

/* A word that starts at `start` runs to here. With `has_groups`, a mark between two digits is part of it. */
static const char *word_end(const char *start, const char *end, bool has_groups)
{
    const char *at = start;

    while (at < end &&
           (!is_separator(at) || (has_groups && is_group_mark(at) && g_ascii_isdigit(at[-1]) &&
                                  g_utf8_next_char(at) < end && g_ascii_isdigit(*g_utf8_next_char(at)))))
        at = g_utf8_next_char(at);
    return at;
}

/* 1,000 or 12,345,678 */
static bool has_grouped_digits(struct key word)
{
    const char *at = word.bytes + (word.bytes[0] == '-' || word.bytes[0] == '+'),
               *end = word.bytes + word.length;
    size_t groups = 0, digits = 0;

    for (; at < end; at = g_utf8_next_char(at)) {
        if (g_ascii_isdigit(*at)) {
            digits++;
        } else if (is_group_mark(at) && (groups > 0 ? digits == 3 : digits >= 1 && digits <= 3)) {
            groups++;
            digits = 0;
        } else {
            return false;
        }
    }
    return groups > 0 && digits == 3;
}

/* Takes the next word off `rest`. It is empty at the end of the line. Where commas separate, a spreadsheet puts
 * a number with grouped digits in quotes. */
static struct key next_word(struct key *rest, enum comma comma)
{
    const char *start = rest->bytes, *end = start + rest->length;

    while (start < end && is_separator(start))
        start = g_utf8_next_char(start);

    bool may_be_quoted = comma == COMMA_SEPARATES && start < end && start > rest->bytes && start[-1] == '"';
    const char *stop = word_end(start, end, comma == COMMA_GROUPS_DIGITS || may_be_quoted);

    if (may_be_quoted &&
        !(stop < end && *stop == '"' && has_grouped_digits((struct key){start, (size_t)(stop - start)})))
        stop = word_end(start, end, false);
    *rest = (struct key){stop, (size_t)(end - stop)};
    return (struct key){start, (size_t)(stop - start)};
}

static bool fail_as_no_integer(struct key word, struct error *error)
{
    g_autofree char *text = g_strndup(word.bytes, word.length);
    struct number number;

    return FAIL(error, NOWHERE, "number", "\"%s\" is not an integer.\n%s", SHOW_KEY(word),
                number_parse(text, &number)
                    ? "In a file, write each in plain digits, with no point, exponent or unit."
                    : "Correct or delete it; only a title or header may hold words.");
}

static bool parse_integer(struct key word, int64_t *integer, struct error *error)
{
    const char *at = word.bytes + (word.bytes[0] == '-' || word.bytes[0] == '+'),
               *end = word.bytes + word.length;
    bool is_integer = at < end, is_grouped = false, overflows = false;
    int direction = word.bytes[0] == '-' ? -1 : 1;

    for (*integer = 0; at < end && is_integer; at = g_utf8_next_char(at)) {
        if (is_digit(at))
            overflows |=
                __builtin_mul_overflow(*integer, 10, integer) ||
                __builtin_add_overflow(
                    *integer,
                    direction * (g_ascii_isdigit(*at) ? *at - '0' : g_unichar_digit_value(g_utf8_get_char(at))),
                    integer);
        else
            is_integer = is_grouped = is_grouped || has_grouped_digits(word);
    }
    if (!is_integer)
        return fail_as_no_integer(word, error);
    return !overflows ||
           FAIL(error, NOWHERE, "range", "%s does not fit in 64 bits.\nCorrect or delete it.", SHOW_KEY(word));
}

/* 1e6 is no word: skipping it as a title would lose a number. */
static bool is_word(const char *text)
{
    struct number number;

    for (const char *at = text; *at != '\0'; at = g_utf8_next_char(at))
        if (g_unichar_isalpha(g_utf8_get_char(at)))
            return !number_parse(text, &number);
    return false;
}

static bool skip_if_heading(struct integer_scanner *scanner)
{
    struct key rest = scanner->rest;
    uint64_t words = 0, integers = 0;

    for (struct key word = next_word(&rest, scanner->comma); word.length > 0;
         word = next_word(&rest, scanner->comma)) {
        g_autofree char *text = g_strndup(word.bytes, word.length);

        words += is_word(text);
        integers += strspn(text, "+-0123456789") == word.length && g_ascii_isdigit(text[word.length - 1]);
    }
    if (words == 0 || integers > MOST_INTEGERS_IN_HEADING)
        return false;
    scanner->heading.lines++;
    scanner->heading.integers += integers;
    scanner->heading.last = value_show(value_key(trim(scanner->rest)));
    scanner->rest.length = 0;
    return true;
}

static bool reads_one_way(struct key line, struct error *error)
{
    struct key word = next_word(&line, COMMA_GROUPS_DIGITS);

    while (word.length > 0 && !has_grouped_digits(word))
        word = next_word(&line, COMMA_GROUPS_DIGITS);
    if (word.length == 0)
        return true;

    g_autoptr(GString) one = g_string_new(NULL), several = g_string_new(NULL);

    for (struct key rest = word, group; (group = next_word(&rest, COMMA_UNSAID)).length > 0;) {
        g_string_append_len(one, group.bytes, (gssize)group.length);
        g_string_append_len(g_string_append(several, several->len > 0 ? " and " : ""), group.bytes,
                            (gssize)group.length);
    }
    return FAIL(
        error, NOWHERE, "ambiguous",
        "%s could be the one number %s, or %s.\nAdd sep=line if commas group digits, or sep=comma if they "
        "separate numbers, as in CSV.",
        SHOW_KEY(word), SHOW_TEXT(one->str), SHOW_TEXT(several->str));
}

static enum read_result fail_at_line(const struct integer_scanner *scanner, struct error *error)
{
    reader_blame(scanner->reader, error);
    return READ_FAILED;
}

static enum read_result next_line(struct integer_scanner *scanner, struct error *error)
{
    enum read_result result = reader_next(scanner->reader, &scanner->rest, error);

    if (result == READ_END && !scanner->has_begun && scanner->heading.lines > 0) {
        error_set(error, NOWHERE, "number",
                  "no line holds only integers: each has words, as in \"%s\".\nKeep just the integers, or the "
                  "column of them. For words, use a Bloom filter; in a job, keys=text.",
                  scanner->heading.last.text);
        return fail_at_line(scanner, error);
    }
    if (result != READ_OK ||
        reader_gave_piece(scanner->reader)) /* a piece is neither a heading nor one number */
        return result;
    scanner->blank_lines += trim(scanner->rest).length == 0;
    if (!scanner->has_begun && skip_if_heading(scanner))
        return READ_OK;
    return scanner->comma != COMMA_UNSAID || reads_one_way(scanner->rest, error) ? READ_OK
                                                                                 : fail_at_line(scanner, error);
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
