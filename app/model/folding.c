#include "app/model/folding.h"

#include "core/base/cancel.h"
#include "core/similarity/shingle.h"

enum { BYTES_INSPECTED = 2048, PIECE_BYTES = 1 << 12 };

static char lower_ascii(char byte)
{
    return (char)(byte + (byte >= 'A' && byte <= 'Z' ? 'a' - 'A' : 0));
}

/* Eight bytes at a time. */
static bool is_ascii(struct key text)
{
    uint64_t all_bits = 0;
    size_t at = 0;

    for (uint64_t word = 0; at + sizeof word <= text.length; at += sizeof word) {
        memcpy(&word, text.bytes + at, sizeof word);
        all_bits |= word;
    }
    for (; at < text.length; at++)
        all_bits |= (unsigned char)text.bytes[at];
    return (all_bits & 0x8080808080808080U) == 0;
}

/* Adding to a byte carries into its top bit from A on, or from after Z on. The capitals are where only the
 * first does. */
static void lower_all_ascii(struct key text, char *out)
{
    const uint64_t each = 0x0101010101010101U;
    size_t at = 0;

    for (uint64_t word = 0; at + sizeof word <= text.length; at += sizeof word) {
        memcpy(&word, text.bytes + at, sizeof word);
        word |= (((word + (0x80 - 'A') * each) ^ (word + (0x7f - 'Z') * each)) & 0x80 * each) >> 2;
        memcpy(out + at, &word, sizeof word);
    }
    for (; at < text.length; at++)
        out[at] = lower_ascii(text.bytes[at]);
}

/* It goes character by character, because g_utf8_strdown answers differently in a Turkish locale. */
size_t lower_case(struct key text, char *out)
{
    if (is_ascii(text)) {
        if (out != NULL)
            lower_all_ascii(text, out);
        return text.length;
    }

    size_t length = 0;
    uint64_t characters = 0;

    for (const char *at = text.bytes, *end = at + text.length; at < end && !should_stop_at(characters++);
         at = g_utf8_next_char(at)) {
        if ((unsigned char)*at >= 0x80 && *at != ELEMENT_END)
            length += (size_t)g_unichar_to_utf8(g_unichar_tolower(g_utf8_get_char(at)),
                                                out != NULL ? out + length : NULL);
        else if (out != NULL)
            out[length++] = lower_ascii(*at);
        else
            length++;
    }
    return length;
}

/* Folding the case can undo the normal form, so that is taken again afterwards. */
static void append_folded(GString *folded, struct key piece)
{
    g_autofree char *normal = g_utf8_normalize(piece.bytes, (gssize)piece.length, G_NORMALIZE_NFKC);
    g_autofree char *caseless = g_utf8_casefold(normal, -1),
                    *result = g_utf8_normalize(caseless, -1, G_NORMALIZE_NFKC);

    g_string_append(folded, result);
}

static void append_lowered(GString *folded, struct key ascii)
{
    size_t start = folded->len;

    g_string_set_size(folded, start + ascii.length);
    lower_all_ascii(ascii, folded->str + start);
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
