/* Split-block probes in portable C, two of the block's 32-bit words at a time. */
#include "simd/cells.h"
#include "simd/forms.h"

static inline uint64_t pair_mask(uint64_t hash, unsigned pair)
{
    return UINT64_C(1) << splitblock_bit(hash, 2 * pair) | UINT64_C(1)
                                                               << (32 + splitblock_bit(hash, 2 * pair + 1));
}

static inline void block_add(uint64_t *block, uint64_t hash)
{
    for (unsigned pair = 0; pair < SPLITBLOCK_WORDS / 2; pair++)
        block[pair] |= pair_mask(hash, pair);
}

static inline bool block_holds(const uint64_t *block, uint64_t hash)
{
    uint64_t missing = 0;

    for (unsigned pair = 0; pair < SPLITBLOCK_WORDS / 2; pair++)
        missing |= pair_mask(hash, pair) & ~block[pair];
    return missing == 0;
}

#include "simd/splitblock.h"

DEFINE_SPLITBLOCK_KERNELS(scalar)
