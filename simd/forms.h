/* Declares every form of every kernel. A form is the version for one instruction set. Only the kernel table
 * chooses among them. */
#pragma once

#include "simd/kernels.h"

#define VECTOR_FORMS(name) name##_fn name##_avx2, name##_avx512, name##_neon, name##_sve
#define ALL_FORMS(name) VECTOR_FORMS(name), name##_scalar

ALL_FORMS(minhash_update);
minhash_vnni_fn minhash_vnni_avx512;
VECTOR_FORMS(minhash_step);
VECTOR_FORMS(minhash_auto);
ALL_FORMS(mersenne_update);
ALL_FORMS(agreement);
sha256_batch_fn sha256_batch_avx2, sha256_batch_avx512;
sha1_batch_fn sha1_batch_avx2, sha1_batch_avx512;
ALL_FORMS(count_bits);
ALL_FORMS(combine_bits);
bloom_add_fn bloom_add_scalar;
bloom_test_fn bloom_test_scalar;
splitblock_add_fn splitblock_add_scalar, splitblock_add_avx2, splitblock_add_neon;
splitblock_test_fn splitblock_test_scalar, splitblock_test_avx2, splitblock_test_neon;

#define ALWAYS_INLINE static inline __attribute__((always_inline))

unsigned sve_vector_bits(void);

/* A value of 2^64-1 must count as 0. The blocked MinHash kernels get that for free by taking the minimum of a·h
 * + b + 1, in which it wraps to 0. This function subtracts the 1 again, once for each slot. `least` must come
 * from at least one hash. */
static inline uint64_t minhash_settle(uint64_t slot, uint64_t least)
{
    uint64_t candidate = least - (least != 0);

    return candidate < slot ? candidate : slot;
}
