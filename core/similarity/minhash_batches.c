/* MinHash tuning: many elements at a time, on the vector kernels. */
#include "core/similarity/minhash.h"

/* With this many elements, loading the slots is only a small part of a kernel's work. */
enum { ELEMENT_BATCH = 1024 };

/* XXH3 takes one path up to 16 bytes and another above, and shingles fall on both sides at random. The order of
 * the hashes does not matter, so the short ones are hashed together, which the CPU can predict. */
static void hash_in_any_order(const struct minhash *minhash, const struct key *elements, size_t n,
                              uint64_t *hashes)
{
    enum { SHORT_KEY = 16 };
    struct key sorted[ELEMENT_BATCH];

    for (size_t i = 0, front = 0, back = n - 1; i < n; i++) {
        bool is_short = elements[i].length <= SHORT_KEY;

        sorted[front] = sorted[back] = elements[i];
        front += is_short;
        back -= !is_short;
    }
    hash_keys(minhash->hasher, sorted, n, hashes, minhash->kernels);
}

void minhash_add(const struct minhash *minhash, uint64_t *signature, const struct key *elements, size_t n)
{
    uint64_t hashes[ELEMENT_BATCH];

    for (size_t done = 0; done < n; done += ELEMENT_BATCH) {
        size_t count = n - done < ELEMENT_BATCH ? n - done : ELEMENT_BATCH;

        if (minhash->family == MINHASH_AFFINE && minhash->hasher.function == HASH_XXH3)
            hash_in_any_order(minhash, elements + done, count, hashes);
        else
            hash_keys(minhash->hasher, elements + done, count, hashes, minhash->kernels);
        if (minhash->family == MINHASH_AFFINE) {
            minhash->kernels->minhash_update.run(minhash->a, minhash->b, signature, minhash->k, hashes, count);
        } else if (minhash->family == MINHASH_MERSENNE) {
            for (size_t i = 0; i < count; i++)
                hashes[i] &= UINT32_MAX;
            minhash->kernels->mersenne_update.run(minhash->a, minhash->b, signature, minhash->k, hashes, count);
        } else {
            for (size_t i = 0; i < count; i++)
                minhash_add_one(minhash, signature, elements[done + i], hashes[i], NO_TRACE);
        }
    }
}
