#include "core/order/radix_sort.h"

enum { DIGIT_BITS = 8, PILES = 1 << DIGIT_BITS };

static void deal(const uint64_t *from, uint64_t *to, size_t n, unsigned shift)
{
    size_t next[PILES] = {0};

    for (size_t i = 0; i < n; i++)
        next[from[i] >> shift & (PILES - 1)]++;
    for (size_t pile = 0, start = 0; pile < PILES; pile++) {
        size_t size = next[pile];

        next[pile] = start;
        start += size;
    }
    for (size_t i = 0; i < n; i++)
        to[next[from[i] >> shift & (PILES - 1)]++] = from[i];
}

/* Two kinds of digit need no dealing: one that all the integers share, and those of a lower half that is in
 * order already. */
uint64_t *radix_sort(uint64_t *values, uint64_t *spare, size_t n)
{
    uint64_t differing = 0, lower_half_falls = 0;

    for (size_t i = 1; i < n; i++) {
        differing |= values[i] ^ values[0];
        lower_half_falls |= (uint32_t)values[i] < (uint32_t)values[i - 1];
    }
    for (unsigned shift = lower_half_falls ? 0 : 32; shift < 64; shift += DIGIT_BITS) {
        if ((differing >> shift & (PILES - 1)) == 0)
            continue;

        uint64_t *dealt = spare;

        deal(values, dealt, n, shift);
        spare = values;
        values = dealt;
    }
    return values;
}
