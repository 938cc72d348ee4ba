/* libhashscope: MinHash's update on this CPU's vector instructions.
 *
 * A signature starts with every slot at 2^64-1. An element with hash h lowers slot j to a[j]*h + b[j] mod 2^64,
 * if that is less; a result of 2^64-1 counts as 0. Every call gives the same bits on every CPU.
 *
 * Arrays need no more alignment than a uint64_t, and may be NULL if their length is 0. `sig` must not overlap
 * the others. Calls are safe from any thread. */
#ifndef HASHSCOPE_H
#define HASHSCOPE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* One element into n slots, by the plain loop. */
void minhash_inner_scalar(const uint64_t *a, const uint64_t *b, uint64_t *sig, size_t n, uint64_t hash_value);

/* The same by SVE's predicated loop; on a CPU without SVE, by the best loop that it has. */
void minhash_inner_sve(const uint64_t *a, const uint64_t *b, uint64_t *sig, size_t n, uint64_t hash_value);

/* n elements into k slots, by the best kernel. This is much faster than n calls of either above. */
void hashscope_minhash_update(const uint64_t *a, const uint64_t *b, uint64_t *sig, size_t k,
                              const uint64_t *hashes, size_t n);

/* The instruction set that those two use: "scalar", "avx2", "avx512", "neon" or "sve". */
const char *hashscope_minhash_kernel(void);

#ifdef __cplusplus
}
#endif

#endif
