/* Split-block probes on AVX2: a block is exactly one register, so all eight bits move together. */
#include "simd/splitblock.h"

#include <immintrin.h>

static inline __m256i block_mask(uint64_t hash)
{
    __m256i salted = _mm256_mullo_epi32(_mm256_set1_epi32((int)(uint32_t)hash),
                                        _mm256_loadu_si256((const void *)SPLITBLOCK_SALTS));

    return _mm256_sllv_epi32(_mm256_set1_epi32(1), _mm256_srli_epi32(salted, 27));
}

void splitblock_add_avx2(uint64_t *words, uint64_t blocks, const uint64_t *hashes, size_t n)
{
    for (size_t i = 0; i < n; i++) {
        __m256i *block = (void *)(words + splitblock_fetch(words, blocks, hashes, i, n));

        *block = _mm256_or_si256(*block, block_mask(hashes[i]));
    }
}

void splitblock_test_avx2(const uint64_t *words, uint64_t blocks, const uint64_t *hashes, size_t n,
                          bool *answers)
{
    for (size_t i = 0; i < n; i++) {
        const __m256i *block = (const void *)(words + splitblock_fetch(words, blocks, hashes, i, n));

        answers[i] = _mm256_testc_si256(*block, block_mask(hashes[i]));
    }
}
