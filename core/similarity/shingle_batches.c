/* Shingle tuning: finds the words of plain ASCII prose 64 bytes at a time.
 *
 * A loop over bytes must guess where each word ends, and guesses wrong once for every word. This makes a mask
 * with one bit for each byte that may end a word, and then walks through the set bits. */
#include "core/similarity/shingle.h"

#include "core/base/bytes.h"

enum { BLOCK = 64, MOST_BLOCKS = 16 };

#define EACH_BYTE(byte) (UINT64_C(0x0101010101010101) * (byte))

/* Bit i is set if byte i is a space, a control character, or not ASCII. */
static uint64_t find_breaks(const char *block)
{
    uint64_t breaks = 0;

    for (size_t at = 0; at < BLOCK; at += 8) {
        uint64_t bytes = load_little_endian_64(block + at);
        /* The sum carries into a byte's top bit if the byte is above a space. */
        uint64_t tops = (~((bytes & EACH_BYTE(0x7f)) + EACH_BYTE(0x7f - ' ')) | bytes) & EACH_BYTE(0x80);

        breaks |= tops * UINT64_C(0x0002040810204081) >> 56 << at; /* The product gathers the eight top bits. */
    }
    return breaks;
}

size_t shingles_take_plain_words(struct shingles *shingles, struct key text, bool after_space)
{
    char *out = shingles->text + shingles->length + after_space;
    struct key *unit = shingles->units + shingles->unit_count;
    size_t blocks = text.length / BLOCK < MOST_BLOCKS ? text.length / BLOCK : MOST_BLOCKS, start = 0;
    uint64_t breaks = 0;

    for (size_t at = 0; at < blocks * BLOCK && breaks == 0; at += BLOCK) {
        memcpy(out + at, text.bytes + at, BLOCK);
        for (breaks = find_breaks(text.bytes + at); breaks != 0; breaks &= breaks - 1) {
            size_t end = at + (size_t)__builtin_ctzll(breaks);

            if (end == start || (text.bytes[end] != ' ' && text.bytes[end] != '\n'))
                break;
            out[end] = ' ';
            *unit++ = (struct key){out + start, end - start};
            start = end + 1;
        }
    }
    if (start == 0)
        return 0;
    if (after_space)
        out[-1] = ' ';
    shingles->length += after_space + start - 1;
    shingles->unit_count = (size_t)(unit - shingles->units);
    return start;
}
