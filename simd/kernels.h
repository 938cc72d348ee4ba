/* The kernel table holds one function pointer for each hot loop (kernel) of the structures.
 *
 * A table starts with the portable C kernels. An instruction set then replaces those that it can do faster.
 * Each entry records which set filled it, so a scalar fallback is never reported as a vector kernel. All the
 * versions of a kernel give exactly the same bits. */
#pragma once

#include "simd/key.h"

#include <stdbool.h>
#include <stdint.h>

enum isa { ISA_SCALAR, ISA_AVX2, ISA_AVX512, ISA_NEON, ISA_SVE, ISA_COUNT };

enum set_operation { SET_AND, SET_OR, SET_XOR, SET_MINUS };

/* Applies a set operation to two words, or to two vectors. */
#define COMBINE(x, y, operation)                                                                               \
    ((operation) == SET_AND   ? (x) & (y)                                                                      \
     : (operation) == SET_OR  ? (x) | (y)                                                                      \
     : (operation) == SET_XOR ? (x) ^ (y)                                                                      \
                              : (x) & ~(y))

/* Lowers signature[j], for j < k, to the least a[j]·h + b[j] over the n hashes h; 2^64-1 counts as 0. */
typedef void minhash_update_fn(const uint64_t *a, const uint64_t *b, uint64_t *signature, size_t k,
                               const uint64_t *hashes, size_t n);

/* Two ways to do that, of which `minhash_update` is the faster on this CPU. `minhash_vnni` may be NULL. */
typedef minhash_update_fn minhash_blocked_fn, minhash_vnni_fn;

/* The same for one hash, as a loop over the slots. `bench` compares these with the blocked kernels:
 * `minhash_auto` is the plain loop as the compiler vectorises it, and `minhash_step` is vectorised by hand. */
typedef void minhash_step_fn(const uint64_t *a, const uint64_t *b, uint64_t *signature, size_t k,
                             uint64_t hash);
typedef minhash_step_fn minhash_auto_fn;

/* As minhash_update, for mersenne_rank, with hashes below 2^32. Each slot is 2^64-1 or below 2^32. */
typedef minhash_update_fn mersenne_update_fn;

/* Counts the slots in which two signatures are equal and not 2^64-1. */
typedef size_t agreement_fn(const uint64_t *first, const uint64_t *second, size_t k);

/* The first 8 bytes, little-endian, of the digests of n keys. A key longer than SHA_SHORT_KEY needs a second
 * block; its hash is left for the caller to fill in. There is no scalar form: `run` may be NULL. */
enum { SHA_SHORT_KEY = 55 };
typedef void sha256_batch_fn(const struct key *keys, size_t n, uint64_t *hashes);
typedef sha256_batch_fn sha1_batch_fn;

/* Counts the set bits of n words. */
typedef uint64_t count_bits_fn(const uint64_t *words, size_t n);

/* Counts the bits of a `operation` b, over n words, and stores them in `result`, which may be a, or NULL. */
typedef uint64_t combine_bits_fn(uint64_t *result, const uint64_t *a, const uint64_t *b, size_t n,
                                 enum set_operation operation);

/* Sets, or tests, the k mixed probes of each of n hashes in an array of m bits. */
typedef void bloom_add_fn(uint64_t *words, uint64_t m, unsigned k, const uint64_t *hashes, size_t n);
typedef void bloom_test_fn(const uint64_t *words, uint64_t m, unsigned k, const uint64_t *hashes, size_t n,
                           bool *answers);

/* The same for a split-block filter of `blocks` blocks, aligned to 32 bytes. */
typedef void splitblock_add_fn(uint64_t *words, uint64_t blocks, const uint64_t *hashes, size_t n);
typedef void splitblock_test_fn(const uint64_t *words, uint64_t blocks, const uint64_t *hashes, size_t n,
                                bool *answers);

#define KERNEL_SLOT(name)                                                                                      \
    struct {                                                                                                   \
        name##_fn *run;                                                                                        \
        enum isa isa;                                                                                          \
    }(name)

struct kernels {
    enum isa isa;
    KERNEL_SLOT(minhash_update);
    KERNEL_SLOT(minhash_blocked);
    KERNEL_SLOT(minhash_vnni);
    KERNEL_SLOT(minhash_step);
    KERNEL_SLOT(minhash_auto);
    KERNEL_SLOT(mersenne_update);
    KERNEL_SLOT(agreement);
    KERNEL_SLOT(sha256_batch);
    KERNEL_SLOT(sha1_batch);
    KERNEL_SLOT(count_bits);
    KERNEL_SLOT(combine_bits);
    KERNEL_SLOT(bloom_add);
    KERNEL_SLOT(bloom_test);
    KERNEL_SLOT(splitblock_add);
    KERNEL_SLOT(splitblock_test);
};

/* The name that --isa takes ("avx512"), and the one that people read ("AVX-512"). */
const char *isa_name(enum isa isa);
const char *isa_title(enum isa isa);

bool isa_is_available(enum isa isa);
enum isa isa_best(void);

/* Whether this CPU is the one that QEMU emulates to run SVE. Timings on it mean nothing. */
bool isa_is_emulated(void);
/* The same question about a value of Arm's MIDR_EL1 register. */
bool arm_identity_is_qemu(uint64_t midr);

/* The width of this CPU's registers under `isa`, which must be available. */
unsigned isa_vector_bits(enum isa isa);

/* `isa` must be available. */
struct kernels kernels_for(enum isa isa);

/* MinHash's definition for one element, compiled without vectorising: the baseline of every speed-up. */
minhash_step_fn minhash_plain;
