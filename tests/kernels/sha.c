/* The batched SHA kernels, against digests from Python's hashlib. */
#include "tests/kernels/checks.h"

#include <stdlib.h>

enum { KEYS = SHA_SHORT_KEY + 4 };

/* Key i has i bytes, of which byte j is 37j + i. The short keys' hashes h are folded as sum = 31·sum + h. Each
 * batch size puts the keys in other lanes, and each key is allocated alone, so ASan sees any over-read. */
static bool folds_to(sha256_batch_fn *batch, uint64_t expected)
{
    struct key keys[KEYS];
    char *bytes[KEYS];
    bool passed = true;

    for (size_t i = 0; i < KEYS; i++) {
        bytes[i] = malloc(i + (i == 0));
        keys[i] = (struct key){bytes[i], i};
        for (size_t j = 0; j < i; j++)
            bytes[i][j] = (char)(37 * j + i);
    }
    for (size_t size = 1; size <= KEYS; size++) {
        uint64_t hashes[KEYS + 1] = {0}, sum = 0;

        for (size_t first = 0; first < KEYS; first += size)
            batch(keys + first, KEYS - first < size ? KEYS - first : size, hashes + first);
        for (size_t i = 0; i <= SHA_SHORT_KEY; i++)
            sum = 31 * sum + hashes[i];
        passed = passed && sum == expected && hashes[KEYS] == 0;
    }
    for (size_t i = 0; i < KEYS; i++)
        free(bytes[i]);
    return passed;
}

static bool sha256_at_every_length_and_lane(const struct kernels *kernels)
{
    return folds_to(kernels->sha256_batch.run, 18181491318318361697U);
}

static bool sha1_at_every_length_and_lane(const struct kernels *kernels)
{
    return folds_to(kernels->sha1_batch.run, 13089574631195333839U);
}

void check_sha(const struct kernels *kernels)
{
    CHECK(sha256_batch, sha256_at_every_length_and_lane);
    CHECK(sha1_batch, sha1_at_every_length_and_lane);
}
