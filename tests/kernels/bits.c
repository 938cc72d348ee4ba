/* The kernels of bitmaps and filters. */
#include "tests/kernels/checks.h"

#include <sys/mman.h>

enum { WORDS = 512 };

static bool bit_at(const uint64_t *words, uint64_t bit)
{
    return (words[bit / 64] >> (bit % 64) & 1) != 0;
}

static bool count_bits_at_every_length(const struct kernels *kernels)
{
    uint64_t words[100], expected = 0;

    for (size_t n = 0; n < 100; n++) {
        words[n] = n % 3 == 0 ? draw_edge() : draw();
        if (kernels->count_bits.run(words, n) != expected)
            return false;
        for (unsigned bit = 0; bit < 64; bit++)
            expected += bit_at(words + n, bit);
    }
    return true;
}

/* A filter of `size` bits or blocks, by its definition: the cell of a hash's probe i. */
typedef uint64_t cell_fn(uint64_t hash, unsigned i, uint64_t size);

static uint64_t bloom_cell(uint64_t hash, unsigned i, uint64_t m)
{
    return scale_to(mixed_probe(hash, i), m);
}

static uint64_t splitblock_cell(uint64_t hash, unsigned i, uint64_t blocks)
{
    return splitblock_block(hash, blocks) * SPLITBLOCK_BITS + 32 * (uint64_t)i + splitblock_bit(hash, i);
}

/* `words` should hold the first half of the n hashes, and `answers` speak of all n. */
static bool filter_matches(cell_fn *cell, uint64_t size, unsigned k, const uint64_t *hashes, size_t n,
                           const uint64_t *words, const bool *answers)
{
    uint64_t expected[WORDS] = {0};

    for (size_t i = 0; i < n / 2; i++)
        for (unsigned probe = 0; probe < k; probe++)
            expected[cell(hashes[i], probe, size) / 64] |= UINT64_C(1) << (cell(hashes[i], probe, size) % 64);
    for (size_t i = 0; i < n; i++) {
        bool all_set = true;

        for (unsigned probe = 0; probe < k; probe++)
            all_set = all_set && bit_at(expected, cell(hashes[i], probe, size));
        if (answers[i] != all_set)
            return false;
    }
    return memcmp(words, expected, sizeof expected) == 0;
}

static bool bloom_at_every_batch_length(const struct kernels *kernels)
{
    for (size_t n = 0; n < 600; n++) {
        uint64_t words[WORDS] = {0}, hashes[600], m = 1 + draw() % (4 * n + 1);
        unsigned k = 1 + (unsigned)(n % 9);
        bool answers[600];

        draw_all(hashes, n);
        hashes[0] = draw_edge();
        kernels->bloom_add.run(words, m, k, hashes, n / 2);
        kernels->bloom_test.run(words, m, k, hashes, n, answers);
        if (!filter_matches(bloom_cell, m, k, hashes, n, words, answers))
            return false;
    }
    return true;
}

static bool splitblock_at_every_batch_length(const struct kernels *kernels)
{
    for (size_t n = 0; n < 600; n++) {
        _Alignas(32) uint64_t words[WORDS] = {0};
        uint64_t hashes[600], blocks = 1 + draw() % 9;
        bool answers[600];

        draw_all(hashes, n);
        hashes[0] = draw_edge();
        kernels->splitblock_add.run(words, blocks, hashes, n / 2);
        kernels->splitblock_test.run(words, blocks, hashes, n, answers);
        if (!filter_matches(splitblock_cell, blocks, SPLITBLOCK_WORDS, hashes, n, words, answers))
            return false;
    }
    return true;
}

static bool full_words_are_counted(const struct kernels *kernels)
{
    uint64_t words[3 * WORDS];

    memset(words, 0xff, sizeof words);
    return kernels->count_bits.run(words, 3 * WORDS) == 8 * sizeof words;
}

static bool combine_bits_at_every_length(const struct kernels *kernels)
{
    static const bool TRUTH[][4] = {[SET_AND] = {0, 0, 0, 1},
                                    [SET_OR] = {0, 1, 1, 1},
                                    [SET_XOR] = {0, 1, 1, 0},
                                    [SET_MINUS] = {0, 0, 1, 0}};

    for (size_t round = 0; round < 400; round++) {
        enum set_operation operation = (enum set_operation)(round % 4);
        uint64_t a[100], b[100], expected[100], count = 0;
        size_t n = round / 4;

        draw_all(a, 100);
        draw_all(b, 100);
        memcpy(expected, a, sizeof a);
        memset(expected, 0, n * sizeof *a);
        for (uint64_t bit = 0; bit < 64 * n; bit++) {
            uint64_t is_set = TRUTH[operation][2 * bit_at(a, bit) + bit_at(b, bit)];

            expected[bit / 64] |= is_set << bit % 64;
            count += is_set;
        }
        if (kernels->combine_bits.run(NULL, a, b, n, operation) != count ||
            kernels->combine_bits.run(a, a, b, n, operation) != count || memcmp(a, expected, sizeof a) != 0)
            return false;
    }
    return true;
}

/* The pages of so large a filter are not touched, apart from those of these few keys. */
static bool bloom_beyond_32_bits(const struct kernels *kernels)
{
    uint64_t m = (UINT64_C(1) << 33) + 1, bytes = m / 8 + 8, hashes[32];
    uint64_t *words =
        mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    bool passed = true, answers[32];

    if (words == MAP_FAILED)
        return false;
    draw_all(hashes, 32);
    kernels->bloom_add.run(words, m, 2, hashes, 16);
    kernels->bloom_test.run(words, m, 2, hashes, 32, answers);
    for (size_t i = 0; i < 32; i++)
        passed = passed && answers[i] == (i < 16) && answers[i] == bit_at(words, bloom_cell(hashes[i], 1, m));
    munmap(words, bytes);
    return passed;
}

void check_bits(const struct kernels *kernels)
{
    CHECK(count_bits, count_bits_at_every_length);
    CHECK(count_bits, full_words_are_counted);
    CHECK(combine_bits, combine_bits_at_every_length);
    CHECK(bloom_add, bloom_at_every_batch_length);
    CHECK(bloom_add, bloom_beyond_32_bits);
    CHECK(splitblock_add, splitblock_at_every_batch_length);
}
