/* Counting set bits on AVX2: a byte shuffle looks up the count of 32 nibbles at once.
 * (Muła, Kurz and Lemire, The Computer Journal 2018) */
#include "simd/forms.h"

#include <immintrin.h>

static inline __m256i count_in_bytes(const uint64_t *words)
{
    const __m256i counts =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    const __m256i nibble = _mm256_set1_epi8(0x0f);
    __m256i bytes = _mm256_loadu_si256((const void *)words);

    return _mm256_add_epi8(_mm256_shuffle_epi8(counts, _mm256_and_si256(bytes, nibble)),
                           _mm256_shuffle_epi8(counts, _mm256_and_si256(_mm256_srli_epi16(bytes, 4), nibble)));
}

uint64_t count_bits_avx2(const uint64_t *words, size_t n)
{
    __m256i sums = _mm256_setzero_si256();
    uint64_t lanes[4], count = 0;
    size_t i = 0;

    for (; i + 8 <= n; i += 8) {
        __m256i bytes = _mm256_add_epi8(count_in_bytes(words + i), count_in_bytes(words + i + 4));

        sums = _mm256_add_epi64(sums, _mm256_sad_epu8(bytes, _mm256_setzero_si256()));
    }
    for (; i < n; i++)
        count += (uint64_t)_mm_popcnt_u64(words[i]);
    _mm256_storeu_si256((void *)lanes, sums);
    return count + lanes[0] + lanes[1] + lanes[2] + lanes[3];
}
