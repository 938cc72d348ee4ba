/* The shared library's functions. hashscope.map lists them, and hides everything else. */
#include "simd/hashscope.h"

#include "simd/kernels.h"

static struct kernels best;

__attribute__((constructor)) static void choose_kernels(void)
{
#if defined(__x86_64__)
    __builtin_cpu_init(); /* its own constructor may not have run yet */
#endif
    best = kernels_for(isa_best());
}

void minhash_inner_scalar(const uint64_t *a, const uint64_t *b, uint64_t *sig, size_t n, uint64_t hash_value)
{
    minhash_plain(a, b, sig, n, hash_value);
}

void minhash_inner_sve(const uint64_t *a, const uint64_t *b, uint64_t *sig, size_t n, uint64_t hash_value)
{
    best.minhash_step.run(a, b, sig, n, hash_value);
}

void hashscope_minhash_update(const uint64_t *a, const uint64_t *b, uint64_t *sig, size_t k,
                              const uint64_t *hashes, size_t n)
{
    best.minhash_update.run(a, b, sig, k, hashes, n);
}

const char *hashscope_minhash_kernel(void)
{
    return isa_name(best.minhash_update.isa);
}
