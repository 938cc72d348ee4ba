/* MinHash on AVX-512 VNNI, for CPUs on which a 64-bit multiply is slow.
 *
 * It screens as minhash_avx2.c does: it estimates the top 32 bits of each a·h + b, keeps the least estimate for
 * each chunk of hashes, and computes exactly only the chunks that can hold a slot's true minimum.
 *
 * Write a and h as four signed limbs of 16 bits, a0 to a3 and h0 to h3. The top half of a·h is then
 *     (a3·h0 + a2·h1 + a1·h2 + a0·h3) << 16  +  (a2·h0 + a1·h1 + a0·h2)      (mod 2^32)
 * to within 2^15 + 1. vpdpwssd adds two such products to each of 16 lanes, so four of them, a shift and a
 * minimum serve 16 slots. Of b only the top 16 bits are used, rounded up by two. That makes the estimate an
 * upper bound: top < estimate <= top + SLACK, unless the estimate wraps past 2^32. */
#include "simd/forms.h"
#include "simd/x86/multiply_avx512.h"

#include <immintrin.h>

enum {
    SLACK = 3 << 16,
    LANES = 16,
    VECTORS = 2,
    BLOCK = LANES * VECTORS,
    CHUNK = 32,      /* hashes that share one least estimate */
    MAX_CHUNKS = 32, /* one bit each in a lane */
    BATCH = CHUNK * MAX_CHUNKS,
    WORTH_SCREENING = 160, /* hashes */
};

/* The hashes are padded to whole chunks with copies of the last, which change no minimum. */
struct batch {
    uint64_t hashes[BATCH];
    uint32_t low[BATCH], high[BATCH]; /* limbs 0 and 1, and limbs 2 and 3 */
    size_t count, chunks;
};

/* Pairs of a's limbs, each in the order in which they meet those of h. */
struct screen {
    __m512i a3_a2, a1_a0, a2_a1, a0_none, b_top;
};

/* A limb of 2^15 or more becomes negative, and carries one into the next. */
static inline uint64_t signed_limbs(uint64_t x)
{
    const uint64_t signs = 0x8000800080008000U;

    return (x + signs) ^ signs;
}

static void batch_fill(struct batch *batch, const uint64_t *hashes, size_t n)
{
    batch->count = n;
    batch->chunks = (n + CHUNK - 1) / CHUNK;
    for (size_t i = 0; i < n; i++) {
        batch->hashes[i] = hashes[i];
        batch->low[i] = (uint32_t)signed_limbs(hashes[i]);
        batch->high[i] = (uint32_t)(signed_limbs(hashes[i]) >> 32);
    }
    for (size_t i = n; i < batch->chunks * CHUNK; i++)
        batch->hashes[i] = hashes[n - 1];
}

static inline struct screen screen_for(const uint64_t *a, const uint64_t *b)
{
    uint32_t pairs[5][LANES];

    for (size_t j = 0; j < LANES; j++) {
        uint32_t low = (uint32_t)signed_limbs(a[j]), high = (uint32_t)(signed_limbs(a[j]) >> 32);

        pairs[0][j] = high >> 16 | high << 16;
        pairs[1][j] = low >> 16 | low << 16;
        pairs[2][j] = (high & 0xffff) | (low & 0xffff0000);
        pairs[3][j] = low & 0xffff;
        pairs[4][j] = (uint32_t)((b[j] + 1) >> 48) + 2;
    }
    return (struct screen){_mm512_loadu_si512(pairs[0]), _mm512_loadu_si512(pairs[1]),
                           _mm512_loadu_si512(pairs[2]), _mm512_loadu_si512(pairs[3]),
                           _mm512_loadu_si512(pairs[4])};
}

ALWAYS_INLINE __m512i estimate(struct screen screen, __m512i low, __m512i high)
{
    __m512i top = _mm512_dpwssd_epi32(_mm512_dpwssd_epi32(screen.b_top, screen.a3_a2, low), screen.a1_a0, high);

    return _mm512_dpwssd_epi32(_mm512_dpwssd_epi32(_mm512_slli_epi32(top, 16), screen.a2_a1, low),
                               screen.a0_none, high);
}

/* For each slot, sets one bit for each chunk that may hold the minimum. minhash_avx2.c gives the reasoning. */
static inline void find_suspects(const __m512i *least, size_t chunks, uint32_t *suspects)
{
    __m512i slack = _mm512_set1_epi32(SLACK), bound = _mm512_set1_epi32(-1 - 2 * SLACK);
    __m512i bits = _mm512_setzero_si512();

    for (size_t c = 0; c < chunks; c++)
        bound = _mm512_min_epu32(bound, _mm512_sub_epi32(least[c], slack));
    bound = _mm512_add_epi32(bound, _mm512_add_epi32(slack, slack));
    for (size_t c = 0; c < chunks; c++)
        bits = _mm512_mask_or_epi32(bits, _mm512_cmple_epu32_mask(least[c], bound), bits,
                                    _mm512_set1_epi32((int)(1U << c)));
    _mm512_storeu_si512(suspects, bits);
}

static inline uint64_t least_of_suspects(uint64_t a, uint64_t b, const struct batch *batch, uint32_t suspects)
{
    uint64_t above_b = b + 1;
    __m512i factor = _mm512_set1_epi64((long long)a), offset = _mm512_set1_epi64((long long)above_b);
    __m512i least = _mm512_set1_epi64(-1);

    for (; suspects != 0; suspects &= suspects - 1) {
        const uint64_t *chunk = batch->hashes + (size_t)__builtin_ctz(suspects) * CHUNK;

#pragma GCC unroll 4
        for (size_t i = 0; i < CHUNK; i += 8)
            least = _mm512_min_epu64(
                least, _mm512_add_epi64(multiply_lanes(factor, _mm512_loadu_si512(chunk + i)), offset));
    }
    return _mm512_reduce_min_epu64(least);
}

static void update_screened(const uint64_t *a, const uint64_t *b, uint64_t *signature,
                            const struct batch *batch)
{
    struct screen first = screen_for(a, b), second = screen_for(a + LANES, b + LANES);
    __m512i least[VECTORS][MAX_CHUNKS];
    uint32_t suspects[BLOCK];

    for (size_t c = 0; c < batch->chunks; c++) {
        __m512i least_first = _mm512_set1_epi32(-1), least_second = least_first;
        size_t end = c + 1 < batch->chunks ? (c + 1) * CHUNK : batch->count;

#pragma GCC unroll 4
        for (size_t i = c * CHUNK; i < end; i++) {
            __m512i low = _mm512_set1_epi32((int)batch->low[i]), high = _mm512_set1_epi32((int)batch->high[i]);

            least_first = _mm512_min_epu32(least_first, estimate(first, low, high));
            least_second = _mm512_min_epu32(least_second, estimate(second, low, high));
        }
        least[0][c] = least_first;
        least[1][c] = least_second;
    }
    find_suspects(least[0], batch->chunks, suspects);
    find_suspects(least[1], batch->chunks, suspects + LANES);
    for (size_t j = 0; j < BLOCK; j++)
        signature[j] = minhash_settle(signature[j], least_of_suspects(a[j], b[j], batch, suspects[j]));
}

void minhash_vnni_avx512(const uint64_t *a, const uint64_t *b, uint64_t *signature, size_t k,
                         const uint64_t *hashes, size_t n)
{
    struct batch batch;

    for (size_t done = 0; done < n; done += BATCH) {
        size_t count = n - done < BATCH ? n - done : BATCH, j = 0;

        if (count >= WORTH_SCREENING && k >= BLOCK) {
            batch_fill(&batch, hashes + done, count);
            for (; j + BLOCK <= k; j += BLOCK)
                update_screened(a + j, b + j, signature + j, &batch);
        }
        minhash_update_avx512(a + j, b + j, signature + j, k - j, hashes + done, count);
    }
}
