/* What the split-block kernels share: finding a key's block while requesting a later key's. */
#pragma once

#include "simd/cells.h"
#include "simd/forms.h"

/* The index of the first 64-bit word of the block of hashes[i]. */
static inline uint64_t splitblock_fetch(const uint64_t *words, uint64_t blocks, const uint64_t *hashes,
                                        size_t i, size_t n)
{
    enum { LOOKAHEAD = 24, WORDS = SPLITBLOCK_BITS / 64 };

    if (i + LOOKAHEAD < n)
        __builtin_prefetch(words + splitblock_block(hashes[i + LOOKAHEAD], blocks) * WORDS);
    return splitblock_block(hashes[i], blocks) * WORDS;
}
