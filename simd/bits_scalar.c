/* Counting and combining bits in portable C: pairs of bits are summed, then nibbles, then bytes. */
#include <stdint.h>

typedef uint64_t vector;

static inline uint64_t count_in_bytes(uint64_t x)
{
    x -= x >> 1 & 0x5555555555555555U;
    x = (x & 0x3333333333333333U) + (x >> 2 & 0x3333333333333333U);
    return (x + (x >> 4)) & 0x0f0f0f0f0f0f0f0fU;
}

static inline vector count_lanes(vector w, vector x, vector y, vector z)
{
    uint64_t bytes = count_in_bytes(w) + count_in_bytes(x) + count_in_bytes(y) + count_in_bytes(z);

    return ((bytes + (bytes >> 8)) & 0x00ff00ff00ff00ffU) * 0x0001000100010001U >> 48;
}

#include "simd/bits.h"

DEFINE_BIT_KERNELS(scalar)
