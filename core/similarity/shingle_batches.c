/* Shingle tuning: finds the words of plain ASCII prose 64 bytes at a time.
 *
 * A loop over bytes must guess where each word ends, and guesses wrong once for every word. This makes a mask
 * with one bit for each byte that may end a word, and then walks through the set bits. */
#include "core/similarity/shingle.h"

#include "core/base/bytes.h"

enum { BLOCK = 64, MOST_BLOCKS = 16 };

/* Bit i is set if byte i is a space, a control character, or not ASCII. The compiler vectorises the first loop.
 */
static uint64_t find_breaks(const char *block)
{
    unsigned char is_break[BLOCK];
    uint64_t breaks = 0;

    for (size_t at = 0; at < BLOCK; at++)
        is_break[at] = (signed char)block[at] <= ' ';
    for (size_t at = 0; at < BLOCK; at += 8) /* The product gathers the low bits of eight bytes. */
        breaks |= load_little_endian_64(is_break + at) * UINT64_C(0x0102040810204080) >> 56 << at;
    return breaks;
}

size_t shingles_take_plain_words(struct shingles *shingles, struct key text, bool after_space)
{
    char *out = shingles->text + shingles->length + after_space;
    struct key *unit = shingles->units + shingles->unit_count;
    size_t blocks = text.length / BLOCK < MOST_BLOCKS ? text.length / BLOCK : MOST_BLOCKS, start = 0;
    uint64_t breaks = 0, next = blocks > 0 ? find_breaks(text.bytes) : 0;

    for (size_t at = 0; at < blocks * BLOCK && breaks == 0; at += BLOCK) {
        breaks = next;
        if (at + BLOCK < blocks * BLOCK) /* It is then ready when the loop below ends unexpectedly. */
            next = find_breaks(text.bytes + at + BLOCK);
        memcpy(out + at, text.bytes + at, BLOCK);
        for (; breaks != 0; breaks &= breaks - 1) {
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
