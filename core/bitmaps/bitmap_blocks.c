/* Searching, counting and combining, made fast by a count of the set bits in each block of the bitmap.
 *
 * Counting adds up whole blocks without reading their words, and searching skips the empty blocks. */
#include "core/bitmaps/bitmap.h"

#include "core/base/cancel.h"

#include <string.h>

uint64_t bitmap_next_below(const struct bitmap *bitmap, uint64_t from, uint64_t to)
{
    while (from < to && !bitmap_test(bitmap, from)) {
        uint64_t rest_of_word = bitmap->words[from / 64] >> (from % 64);

        if (rest_of_word != 0)
            from += (uint64_t)__builtin_ctzll(rest_of_word);
        else if (!bitmap->blocks->is_stale && bitmap->blocks->counts[from / BITMAP_BLOCK_BITS] == 0)
            from += BITMAP_BLOCK_BITS - from % BITMAP_BLOCK_BITS;
        else
            from += 64 - from % 64;
    }
    return from < to ? from : to;
}

/* Counts the members below x that are in the same word as x. */
static uint64_t count_in_word_below(const struct bitmap *bitmap, uint64_t x)
{
    if (x % 64 == 0)
        return 0;
    return (uint64_t)__builtin_popcountll(bitmap->words[x / 64] << (64 - x % 64));
}

static uint64_t count_words(const struct bitmap *bitmap, uint64_t from, uint64_t to)
{
    size_t words = (size_t)(to / 64 - from / 64); /* They are all in memory, so their number fits. */

    return bitmap->kernels->count_bits.run(bitmap->words + from / 64, words) + count_in_word_below(bitmap, to) -
           count_in_word_below(bitmap, from);
}

/* The last block may be short. */
static uint64_t block_end(const struct bitmap *bitmap, uint64_t start)
{
    return bitmap->size - start < BITMAP_BLOCK_BITS ? bitmap->size : start + BITMAP_BLOCK_BITS;
}

static size_t words_in_block(const struct bitmap *bitmap, uint64_t start)
{
    return (size_t)bitmap_word_count(block_end(bitmap, start) - start);
}

static void recount_blocks(const struct bitmap *bitmap)
{
    for (uint64_t from = 0; from < bitmap->size; from += BITMAP_BLOCK_BITS)
        bitmap->blocks->counts[from / BITMAP_BLOCK_BITS] =
            (uint32_t)count_words(bitmap, from, block_end(bitmap, from));
    bitmap->blocks->is_stale = false;
}

/* Whole blocks have a count already. Only the words at the two ends of the range are read. */
uint64_t bitmap_count(const struct bitmap *bitmap, uint64_t from, uint64_t to)
{
    uint64_t first_block = (from + BITMAP_BLOCK_BITS - 1) / BITMAP_BLOCK_BITS,
             end_block = to / BITMAP_BLOCK_BITS, count = 0;

    if (first_block >= end_block)
        return count_words(bitmap, from, to);
    if (bitmap->blocks->is_stale)
        recount_blocks(bitmap);
    for (uint64_t block = first_block; block < end_block; block++)
        count += bitmap->blocks->counts[block];
    return count_words(bitmap, from, first_block * BITMAP_BLOCK_BITS) + count +
           count_words(bitmap, end_block * BITMAP_BLOCK_BITS, to);
}

void bitmap_combine(struct bitmap *into, const struct bitmap *other, enum set_operation operation)
{
    for (uint64_t from = 0; from < into->size && !should_stop(); from += BITMAP_BLOCK_BITS) {
        uint64_t *words = into->words + from / 64;

        into->blocks->counts[from / BITMAP_BLOCK_BITS] = (uint32_t)into->kernels->combine_bits.run(
            words, words, other->words + from / 64, words_in_block(into, from), operation);
    }
    into->blocks->is_stale = false;
}

enum status bitmap_load(struct bitmap *bitmap, const char *bytes)
{
    size_t length = (size_t)bitmap_bytes(bitmap->size);

    if (bitmap->size % 8 != 0 && (unsigned char)bytes[length - 1] >> bitmap->size % 8 != 0)
        return STATUS_MALFORMED;
    memcpy(bitmap_words_to_change(bitmap), bytes, length);
    return STATUS_OK;
}

uint64_t bitmap_count_common(const struct bitmap *a, const struct bitmap *b)
{
    const struct bitmap *smaller = a->size < b->size ? a : b;
    uint64_t count = 0;

    for (uint64_t from = 0; from < smaller->size && !should_stop(); from += BITMAP_BLOCK_BITS)
        count += a->kernels->combine_bits.run(NULL, a->words + from / 64, b->words + from / 64,
                                              words_in_block(smaller, from), SET_AND);
    return count;
}

uint64_t *bitmap_words_to_change(struct bitmap *bitmap)
{
    bitmap->blocks->is_stale = true;
    return bitmap->words;
}
