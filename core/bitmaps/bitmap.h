/* Bitmap: one bit for each value from 0 to size-1.
 *
 * Value x lives in word x / w, at bit x % w, for words of w bits. The size depends on the range of the values
 * and not on how many there are: all 2^32 unsigned integers take 512 MiB, whether one is present or four
 * billion. Reading the bits in order sorts the values, and a duplicate finds its bit already set.
 *
 * Words are 64 bits wide here. The pictures use the classroom's 32; it is the same bit either way. */
#pragma once

#include "core/base/status.h"
#include "core/base/trace.h"
#include "simd/kernels.h"

enum { BITMAP_BLOCK_BITS = 1 << 16 };

/* This holds the number of members in each block of bits, for bitmap_blocks.c. */
struct bitmap_blocks {
    bool is_stale; /* A kernel has changed the words, so the counts must be made again before use. */
    uint32_t counts[];
};

struct bitmap {
    uint64_t size;
    uint64_t *words;
    const struct kernels *kernels;
    struct bitmap_blocks *blocks; /* only for speed */
};

uint64_t bitmap_bytes(uint64_t size);

static inline uint64_t bitmap_word_count(uint64_t size)
{
    return size / 64 + (size % 64 != 0);
}

/* Every bit starts clear. `kernels` is borrowed. A zeroed struct may be destroyed without an init. */
enum status bitmap_init(struct bitmap *bitmap, uint64_t size, const struct kernels *kernels);
void bitmap_destroy(struct bitmap *bitmap);

/* Here and below, a value is less than the size. */
static inline bool bitmap_contains(const struct bitmap *bitmap, uint64_t x, struct trace *trace)
{
    uint64_t word = x / 64, bit = x % 64;
    bool is_set = (bitmap->words[word] & UINT64_C(1) << bit) != 0;

    trace_read(trace, (struct probe){.hash = x, .cell = x}, is_set);
    TRACE_LINE(trace, x, word, bit, is_set);
    return is_set;
}

/* This and bitmap_remove return what the bit was before. */
static inline bool bitmap_add(struct bitmap *bitmap, uint64_t x, struct trace *trace)
{
    uint64_t word = x / 64, bit = x % 64;
    bool was_set = bitmap_contains(bitmap, x, NO_TRACE);

    bitmap->words[word] |= UINT64_C(1) << bit;
    trace_write(trace, (struct probe){.hash = x, .cell = x}, was_set, 1);
    TRACE_LINE(trace, x, word, bit, was_set);
    bitmap->blocks->counts[x / BITMAP_BLOCK_BITS] += !was_set;
    return was_set;
}

static inline bool bitmap_remove(struct bitmap *bitmap, uint64_t x, struct trace *trace)
{
    uint64_t word = x / 64, bit = x % 64;
    bool was_set = bitmap_contains(bitmap, x, NO_TRACE);

    bitmap->words[word] &= ~(UINT64_C(1) << bit);
    trace_write(trace, (struct probe){.hash = x, .cell = x}, was_set, 0);
    TRACE_LINE(trace, x, word, bit, was_set);
    bitmap->blocks->counts[x / BITMAP_BLOCK_BITS] -= was_set;
    return was_set;
}

/* These are the same three without a trace, for the structures that keep their cells in a bitmap. */
static inline bool bitmap_test(const struct bitmap *bitmap, uint64_t x)
{
    return bitmap_contains(bitmap, x, NO_TRACE);
}

bool bitmap_set(struct bitmap *bitmap, uint64_t x);
bool bitmap_reset(struct bitmap *bitmap, uint64_t x);

/* Returns the smallest member that is `from` or more, or the size if there is none. */
uint64_t bitmap_next(const struct bitmap *bitmap, uint64_t from);
/* Like bitmap_next, but it searches only below `to`, and returns `to` if it finds nothing. */
uint64_t bitmap_next_below(const struct bitmap *bitmap, uint64_t from, uint64_t to);

/* Counts the members from `from` up to, but not including, `to`. */
uint64_t bitmap_count(const struct bitmap *bitmap, uint64_t from, uint64_t to);

/* Both bitmaps have the same size. */
void bitmap_combine(struct bitmap *into, const struct bitmap *other, enum set_operation operation);

/* Replaces the bits with bitmap_bytes(size) bytes. It is STATUS_MALFORMED if they set a bit beyond the size. */
enum status bitmap_load(struct bitmap *bitmap, const char *bytes);

/* Counts the members of the intersection without building it. The two sizes may differ. */
uint64_t bitmap_count_common(const struct bitmap *a, const struct bitmap *b);

/* Tuning. */

/* Sets or resets n values, and prefetches their words. */
void bitmap_assign_many(struct bitmap *bitmap, const uint64_t *values, size_t n, bool bit);

/* Returns the words for a kernel to change, and marks the block counts as stale. */
uint64_t *bitmap_words_to_change(struct bitmap *bitmap);
