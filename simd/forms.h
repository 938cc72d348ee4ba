/* Every form of every kernel. Only the table in kernels.c chooses among them. */
#pragma once

#include "simd/kernels.h"

minhash_update_fn minhash_update_scalar, minhash_update_avx2, minhash_update_avx512, minhash_update_neon,
    minhash_update_sve;
mersenne_update_fn mersenne_update_scalar, mersenne_update_avx2, mersenne_update_avx512, mersenne_update_neon,
    mersenne_update_sve;
count_bits_fn count_bits_scalar, count_bits_avx2;
bloom_add_fn bloom_add_scalar;
bloom_test_fn bloom_test_scalar;
splitblock_add_fn splitblock_add_scalar, splitblock_add_avx2;
splitblock_test_fn splitblock_test_scalar, splitblock_test_avx2;

unsigned sve_vector_bits(void);

/* The blocked MinHash kernels take the minimum of a·h + b + 1, in which 2^64-1 wraps to 0 by itself, and
 * subtract the 1 once per slot, here. `least` must come from at least one hash. */
static inline uint64_t minhash_settle(uint64_t slot, uint64_t least)
{
    uint64_t candidate = least - (least != 0);

    return candidate < slot ? candidate : slot;
}
