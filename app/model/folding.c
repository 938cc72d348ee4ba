#include "app/model/folding.h"

#include "core/base/cancel.h"
#include "core/base/utf8.h"
#include "core/similarity/shingle.h"

enum { BYTES_INSPECTED = 2048, PIECE_BYTES = 1 << 12 };

static bool is_ascii(struct key text)
{
    return utf8_ascii_length(text.bytes, text.length) == text.length;
}

/* Only A to Z are changed. The compiler turns this loop into vector instructions. */
static void append_lowered(GString *lowered, struct key text)
{
    size_t start = lowered->len;
    char *restrict out = g_string_set_size(lowered, start + text.length)->str + start;

    for (size_t i = 0; i < text.length; i++)
        out[i] = (char)(text.bytes[i] | ((unsigned char)(text.bytes[i] - 'A') <= 'Z' - 'A' ? 'a' - 'A' : 0));
}

/* Whether a byte starts a character from U+3000 to U+9FFF, where Chinese and Japanese are, and nothing has
 * case. */
static bool starts_caseless(char byte)
{
    return (unsigned char)byte >= 0xe3 && (unsigned char)byte <= 0xe9;
}

/* The length of the start of the text that needs no table to be put in lower case. */
static size_t simple_length(struct key text)
{
    size_t length = 0;

    while (length < text.length) {
        if (starts_caseless(text.bytes[length]))
            length += 3;
        else if (text.bytes[length] == ELEMENT_END)
            length++;
        else if ((unsigned char)text.bytes[length] < 0x80)
            length += utf8_ascii_length(text.bytes + length, text.length - length);
        else
            break;
    }
    return length;
}

/* It goes character by character, because g_utf8_strdown answers differently in a Turkish locale. */
void append_lower_case(GString *lowered, struct key text)
{
    for (uint64_t steps = 0; text.length > 0 && !should_stop_at(steps); steps++) {
        size_t length = simple_length(text);

        if (length > 0) {
            append_lowered(lowered, (struct key){text.bytes, length});
        } else {
            g_string_append_unichar(lowered, g_unichar_tolower(g_utf8_get_char(text.bytes)));
            length = utf8_length(text.bytes[0]);
        }
        text = (struct key){text.bytes + length, text.length - length};
    }
}

/* Folding the case can undo the normal form, so that is taken again afterwards. */
static void append_folded(GString *folded, struct key piece)
{
    g_autofree char *normal = g_utf8_normalize(piece.bytes, (gssize)piece.length, G_NORMALIZE_NFKC);
    g_autofree char *caseless = g_utf8_casefold(normal, -1),
                    *result = g_utf8_normalize(caseless, -1, G_NORMALIZE_NFKC);

    g_string_append(folded, result);
}

/* A long text is folded in pieces, so that it can be stopped. Nothing combines with an ASCII or Han character
 * that follows it, so a piece may end before one. */
static size_t piece_length(struct key text)
{
    size_t length = 0;

    for (; length < text.length && text.bytes[length] != ELEMENT_END; length++) {
        unsigned char byte = (unsigned char)text.bytes[length];

        if (length >= PIECE_BYTES && (byte < 0x80 || (byte >= 0xe4 && byte <= 0xe9)))
            break;
    }
    return length;
}

GString *fold(struct key text)
{
    GString *folded = g_string_sized_new(text.length);

    while (text.length > 0 && !should_stop()) {
        struct key piece = {text.bytes, MAX(piece_length(text), 1)};

        if (text.bytes[0] == ELEMENT_END)
            g_string_append_c(folded, ELEMENT_END);
        else if (is_ascii(piece))
            append_lowered(folded, piece);
        else
            append_folded(folded, piece);
        text = (struct key){text.bytes + piece.length, text.length - piece.length};
    }
    return folded;
}

/* Returns NULL if there is only ASCII. The caller frees it. */
static char *start_of(struct key text)
{
    text.length = MIN(text.length, BYTES_INSPECTED);
    return is_ascii(text) ? NULL : g_utf8_make_valid(text.bytes, (gssize)text.length);
}

bool has_other_spellings(struct key text)
{
    g_autofree char *start = start_of(text),
                    *composed = start != NULL ? g_utf8_normalize(start, -1, G_NORMALIZE_NFC) : NULL;

    if (start == NULL || !g_str_equal(start, composed))
        return start != NULL;
    for (const char *at = start; *at != '\0'; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        GUnicodeType type = g_unichar_type(letter);
        char lower[sizeof letter + 2] = "";

        if (letter < 0x80 || (type != G_UNICODE_UPPERCASE_LETTER && type != G_UNICODE_LOWERCASE_LETTER &&
                              type != G_UNICODE_DECIMAL_NUMBER))
            continue;
        g_unichar_to_utf8(g_unichar_tolower(letter), lower);

        g_autoptr(GString) folded = fold(key_of(lower));

        if (!g_str_equal(folded->str, lower))
            return true;
    }
    return false;
}

bool has_unspaced_script(struct key text)
{
    g_autofree char *start = start_of(text);
    size_t unspaced = 0, all = 0;

    for (const char *at = start; at != NULL && *at != '\0'; at = g_utf8_next_char(at), all++) {
        GUnicodeScript script = g_unichar_get_script(g_utf8_get_char(at));

        unspaced += script == G_UNICODE_SCRIPT_THAI || script == G_UNICODE_SCRIPT_LAO ||
                    script == G_UNICODE_SCRIPT_KHMER || script == G_UNICODE_SCRIPT_MYANMAR ||
                    script == G_UNICODE_SCRIPT_TIBETAN || script == G_UNICODE_SCRIPT_TAI_THAM ||
                    script == G_UNICODE_SCRIPT_JAVANESE || script == G_UNICODE_SCRIPT_BALINESE ||
                    script == G_UNICODE_SCRIPT_YI;
    }
    return unspaced > all / 4;
}
