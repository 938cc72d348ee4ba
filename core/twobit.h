/* Two bitmaps that count each value up to "more than once".
 *
 * Read together, a value's two bits are 00 (never seen), 01 (once) or 10 (more), and 10 stays 10. That is
 * enough to find, among ten billion 32-bit integers, those that occur exactly once, in 2 × 512 MiB. */
#pragma once

#include "core/bitmap.h"

enum occurrences { SEEN_NEVER, SEEN_ONCE, SEEN_MORE };

struct twobit {
    struct bitmap more; /* the high bit */
    struct bitmap once; /* the low bit */
};

enum status twobit_init(struct twobit *twobit, uint64_t size, const struct kernels *kernels);
void twobit_destroy(struct twobit *twobit);

/* `trace` may be NULL. */
enum occurrences twobit_get(const struct twobit *twobit, uint64_t x, struct trace *trace);
void twobit_add(struct twobit *twobit, uint64_t x, struct trace *trace);

void twobit_add_many(struct twobit *twobit, const uint64_t *values, size_t n);
