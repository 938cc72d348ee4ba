/* Counting set bits in portable C. */
#include "simd/forms.h"

uint64_t count_bits_scalar(const uint64_t *words, size_t n)
{
    uint64_t count = 0;

    for (size_t i = 0; i < n; i++)
        count += (uint64_t)__builtin_popcountll(words[i]);
    return count;
}
