/* The value of a given rank among 32-bit integers that do not fit in memory, such as their median.
 *
 * Cut the range of values into equal bins, and count the integers in each. The counts tell which bin holds the
 * wanted rank, and what rank it has within that bin. Then read the integers again, and cut that bin alone. With
 * 2^16 counters, two readings leave one value, however many integers there are. This is radix selection. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The wanted value is one of the 2^range_bits values from `first`. */
struct selection {
    uint64_t first;
    unsigned range_bits;
    unsigned bin_bits; /* there are 2^this counters */
    uint64_t *counts;
};

/* `counts` is borrowed, and has 2^bin_bits elements. */
struct selection selection_begin(uint64_t *counts, unsigned bin_bits);

/* Counts those of the values that lie in the range. */
void selection_count(struct selection *selection, const uint64_t *values, size_t n);

/* A bin of this reading has 2^this values. */
unsigned selection_shift(const struct selection *selection);

/* After a reading, this makes the range the bin that holds `rank`, which counts from 1 and is at most the
 * number of integers in the range. Returns the rank within that bin. */
uint64_t selection_narrow(struct selection *selection, uint64_t rank);

static inline bool selection_is_done(const struct selection *selection)
{
    return selection->range_bits == 0;
}
