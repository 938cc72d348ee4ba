#include "core/similarity/shingle.h"

#include "core/base/cancel.h"
#include "core/base/platform.h"
#include "core/base/utf8.h"

#include <stdlib.h>

static void split_into_units(struct shingles *shingles, struct key text, enum shingle_unit unit);
static enum status reserve(struct shingles *shingles, size_t length);

/* Slides a window of `width` units along the passage. Each position of the window is one shingle. */
static void cut_passage(struct shingles *shingles, struct key text, struct shingling shingling)
{
    size_t start = shingles->unit_count;

    split_into_units(shingles, text, shingling.unit);

    size_t units = shingles->unit_count - start;
    size_t width = shingling.width < units ? shingling.width : units;

    if (width == 0)
        return;

    const struct key *window = shingles->units + start;
    struct key *items = shingles->items + shingles->count;

    for (size_t i = 0; i + width <= units && !should_stop_at(i); i++) {
        struct key first = window[i], last = window[i + width - 1];

        items[i] = (struct key){first.bytes, (size_t)(last.bytes - first.bytes) + last.length};
    }
    shingles->count += units - width + 1;
}

enum status shingles_cut(struct shingles *shingles, struct key text, struct shingling shingling)
{
    if (reserve(shingles, text.length) != STATUS_OK)
        return STATUS_NO_MEMORY;
    shingles->length = 0;
    shingles->unit_count = 0;
    shingles->count = 0;
    for (size_t start = 0, length = 0; start < text.length; start += length + 1) {
        const char *end = memchr(text.bytes + start, ELEMENT_END, text.length - start);

        length = end != NULL ? (size_t)(end - text.bytes) - start : text.length - start;
        if (start > 0)
            shingles->text[shingles->length++] = ' ';
        cut_passage(shingles, (struct key){text.bytes + start, length}, shingling);
        if (work_was_stopped())
            return STATUS_STOPPED;
    }
    return STATUS_OK;
}

/* Splitting a text into units. */

/* Any character that is not a space or an ideograph counts as a letter, even a digit or a comma. */
enum character_class { SPACE, IDEOGRAPH, LETTER };

/* The code points beyond ASCII that are not letters, ascending. */
static const struct {
    uint32_t first, last;
    enum character_class class;
} CLASSES[] = {
    {0x0085, 0x0085, SPACE},       /* next line */
    {0x00A0, 0x00A0, SPACE},       /* no-break space */
    {0x1680, 0x1680, SPACE},       /* Ogham space */
    {0x2000, 0x200A, SPACE},       /* the typographer's spaces */
    {0x2028, 0x2029, SPACE},       /* line and paragraph separators */
    {0x202F, 0x202F, SPACE},       /* narrow no-break space */
    {0x205F, 0x205F, SPACE},       /* mathematical space */
    {0x2E80, 0x2FDF, IDEOGRAPH},   /* radicals */
    {0x3000, 0x3000, SPACE},       /* ideographic space */
    {0x3005, 0x3005, IDEOGRAPH},   /* 々 */
    {0x3007, 0x3007, IDEOGRAPH},   /* 〇 */
    {0x3041, 0x30FF, IDEOGRAPH},   /* hiragana and katakana */
    {0x31F0, 0x31FF, IDEOGRAPH},   /* small katakana */
    {0x3400, 0x4DBF, IDEOGRAPH},   /* Han, extension A */
    {0x4E00, 0x9FFF, IDEOGRAPH},   /* Han */
    {0xF900, 0xFAFF, IDEOGRAPH},   /* Han, compatibility */
    {0xFF66, 0xFF9F, IDEOGRAPH},   /* half-width katakana */
    {0x20000, 0x3FFFF, IDEOGRAPH}, /* Han, the later extensions */
};

static enum character_class classify(const char *character, size_t length)
{
    uint32_t code = utf8_code(character, length);

    if (length == 1)
        return code == ' ' || (code >= '\t' && code <= '\r') ? SPACE : LETTER;
    if (code >= 0x4E00 && code <= 0x9FFF) /* Nearly all Chinese is here, and needs no search. */
        return IDEOGRAPH;

    for (size_t i = 0; i < sizeof CLASSES / sizeof *CLASSES && code >= CLASSES[i].first; i++)
        if (code <= CLASSES[i].last)
            return CLASSES[i].class;
    return LETTER;
}

static void append_unit(struct shingles *shingles, struct key unit, bool after_space)
{
    if (after_space)
        shingles->text[shingles->length++] = ' ';
    memcpy(shingles->text + shingles->length, unit.bytes, unit.length);
    shingles->units[shingles->unit_count++] = (struct key){shingles->text + shingles->length, unit.length};
    shingles->length += unit.length;
}

static void split_characters(struct shingles *shingles, struct key text)
{
    for (size_t at = 0; at < text.length && !should_stop_at(shingles->unit_count);
         at += utf8_length(text.bytes[at]))
        append_unit(shingles, (struct key){text.bytes + at, utf8_length(text.bytes[at])}, false);
}

static enum character_class class_at(struct key text, size_t at, bool ideographs_are_words)
{
    enum character_class class = classify(text.bytes + at, utf8_length(text.bytes[at]));

    return class == IDEOGRAPH && !ideographs_are_words ? LETTER : class;
}

/* Returns the offset of the first character from `at` on that is not a letter. */
static size_t word_end(struct key text, size_t at, bool ideographs_are_words)
{
    while (at < text.length && (signed char)text.bytes[at] > ' ') /* Plain ASCII needs no decoding. */
        at++;
    while (at < text.length && class_at(text, at, ideographs_are_words) == LETTER)
        at += utf8_length(text.bytes[at]);
    return at;
}

static void split_words(struct shingles *shingles, struct key text, bool ideographs_are_words)
{
    enum character_class previous = SPACE;

    for (size_t start = 0, end = 0, steps = 0; start < text.length && !should_stop_at(steps++); start = end) {
        enum character_class class = class_at(text, start, ideographs_are_words);
        struct key rest = {text.bytes + start, text.length - start};
        bool is_plain = (signed char)text.bytes[start] > ' ';

        end = start + (is_plain ? shingles_take_plain_words(shingles, rest, previous != SPACE) : 0);
        if (end > start) {
            previous = LETTER;
            continue;
        }
        end = start + utf8_length(text.bytes[start]);
        if (class == SPACE)
            continue;
        if (class == LETTER)
            end = word_end(text, end, ideographs_are_words);

        /* Words are joined by one space, and two ideographs by none. */
        append_unit(shingles, (struct key){text.bytes + start, end - start},
                    previous != SPACE && (previous == LETTER || class == LETTER));
        previous = class;
    }
}

static void split_into_units(struct shingles *shingles, struct key text, enum shingle_unit unit)
{
    if (unit == SHINGLE_CHAR)
        split_characters(shingles, text);
    else if (unit == SHINGLE_NONE)
        append_unit(shingles, text, false);
    else
        split_words(shingles, text, unit == SHINGLE_WORD);
}

/* Bookkeeping. */

/* A text has at most one unit for each byte, and gains at most one space for each unit. */
static enum status reserve(struct shingles *shingles, size_t length)
{
    if (length < shingles->capacity)
        return STATUS_OK;
    shingles_destroy(shingles);
    if (!memory_can_address((uint64_t)length + 1, sizeof(struct key)))
        return STATUS_NO_MEMORY;
    shingles->text = malloc(2 * (length + 1));
    shingles->units = calloc(length + 1, sizeof(struct key));
    shingles->items = malloc((length + 1) * sizeof(struct key));
    if (shingles->text == NULL || shingles->units == NULL || shingles->items == NULL)
        return STATUS_NO_MEMORY;
    shingles->capacity = length + 1;
    return STATUS_OK;
}

void shingles_destroy(struct shingles *shingles)
{
    free(shingles->text);
    free(shingles->units);
    free(shingles->items);
    *shingles = (struct shingles){0};
}
