/* Split-block probes in portable C, two of the block's 32-bit words at a time. */
#include "simd/splitblock.h"

static inline uint64_t pair_mask(uint64_t hash, unsigned pair)
{
    return UINT64_C(1) << splitblock_bit(hash, 2 * pair) | UINT64_C(1)
                                                               << (32 + splitblock_bit(hash, 2 * pair + 1));
}

void splitblock_add_scalar(uint64_t *words, uint64_t blocks, const uint64_t *hashes, size_t n)
{
    for (size_t i = 0; i < n; i++) {
        uint64_t *block = words + splitblock_fetch(words, blocks, hashes, i, n);

        for (unsigned pair = 0; pair < SPLITBLOCK_WORDS / 2; pair++)
            block[pair] |= pair_mask(hashes[i], pair);
    }
}

void splitblock_test_scalar(const uint64_t *words, uint64_t blocks, const uint64_t *hashes, size_t n,
                            bool *answers)
{
    for (size_t i = 0; i < n; i++) {
        const uint64_t *block = words + splitblock_fetch(words, blocks, hashes, i, n);
        uint64_t missing = 0;

        for (unsigned pair = 0; pair < SPLITBLOCK_WORDS / 2; pair++)
            missing |= pair_mask(hashes[i], pair) & ~block[pair];
        answers[i] = missing == 0;
    }
}
