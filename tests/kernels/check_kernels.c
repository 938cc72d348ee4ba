/* The one harness for every kernel of every instruction set: each is compared with its definition, at every
 * tail length and on planted edge values. It needs only libc, so it also runs cross-built under emulation.
 *
 *     check_kernels [ISA BITS]    fails unless ISA is the best set here, and BITS wide
 *
 * The output is TAP. */
#include "simd/cells.h"
#include "simd/forms.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_K = 300, MAX_N = 2200, WORDS = 512, GUARD = 8 };

static uint64_t draw(void)
{
    static uint64_t state;

    return mix64(state += GOLDEN_GAMMA);
}

static void draw_all(uint64_t *values, size_t n)
{
    for (size_t i = 0; i < n; i++)
        values[i] = draw();
}

struct minhash_case {
    uint64_t a[MAX_K], b[MAX_K], start[MAX_K + GUARD], hashes[MAX_N];
    size_t k, n;
};

static struct minhash_case *draw_case(size_t k, size_t n)
{
    static struct minhash_case test;

    test.k = k;
    test.n = n;
    draw_all(test.a, k);
    draw_all(test.b, k);
    draw_all(test.hashes, n);
    memset(test.start, 0xff, sizeof test.start);
    return &test;
}

/* The slots beyond k are compared too: they must be left alone. */
static bool matches_definition(const struct kernels *kernels, const struct minhash_case *test)
{
    uint64_t expected[MAX_K + GUARD], actual[MAX_K + GUARD];

    memcpy(expected, test->start, sizeof expected);
    memcpy(actual, test->start, sizeof actual);
    for (size_t i = 0; i < test->n; i++)
        minhash_plain(test->a, test->b, expected, test->k, test->hashes[i]);
    kernels->minhash_update.run(test->a, test->b, actual, test->k, test->hashes, test->n);
    return memcmp(expected, actual, sizeof actual) == 0;
}

static bool minhash_at_every_tail_of_slots(const struct kernels *kernels)
{
    for (size_t k = 0; k <= 270; k++) /* past two blocks of the widest SVE */
        if (!matches_definition(kernels, draw_case(k, 3)) || !matches_definition(kernels, draw_case(k, 90)))
            return false;
    return true;
}

static bool minhash_at_every_tail_of_hashes(const struct kernels *kernels)
{
    for (size_t n = 0; n < MAX_N; n += n < 130 || (n + 30) % 512 < 50 ? 1 : 29)
        if (!matches_definition(kernels, draw_case(27, n)))
            return false;
    return true;
}

static const uint64_t EDGES[] = {
    0,          1,           2,           UINT64_MAX,  UINT64_MAX - 1, UINT64_MAX - 0x1ffff00000000, INT64_MAX,
    1ULL << 63, 0xffffffffU, 0x100000000, 0xffff0000U, 0xffffU,        0xffffffff00000000U,          1ULL << 49,
};

static uint64_t draw_edge(void)
{
    return EDGES[draw() % (sizeof EDGES / sizeof *EDGES)];
}

/* Each b is chosen so that one element ranks exactly on an edge, such as 2^64-1, which must count as 0. */
static bool minhash_with_planted_results(const struct kernels *kernels)
{
    for (size_t n = 1; n < 400; n += 1 + n / 4) {
        struct minhash_case *test = draw_case(93, n);

        for (size_t j = 0; j < test->k; j++)
            test->b[j] = draw_edge() - test->a[j] * test->hashes[draw() % n];
        if (!matches_definition(kernels, test))
            return false;
    }
    return true;
}

static bool minhash_with_edges_as_inputs(const struct kernels *kernels)
{
    for (size_t n = 0; n < 200; n++) {
        struct minhash_case *test = draw_case(45, n);

        for (size_t j = 0; j < test->k; j++) {
            test->a[j] = draw_edge();
            test->b[j] = draw_edge();
            test->start[j] = j % 2 == 0 ? UINT64_MAX : draw_edge();
        }
        for (size_t i = 0; i < n; i++)
            test->hashes[i] = n % 2 == 0 ? draw_edge() : EDGES[n % 7];
        if (!matches_definition(kernels, test))
            return false;
    }
    return true;
}

/* Ranks that differ only in their low bits defeat any shortcut that looks at the high ones. */
static bool minhash_with_near_ties(const struct kernels *kernels)
{
    for (unsigned spread = 1; spread < 60; spread++) {
        struct minhash_case *test = draw_case(32, 300);
        uint64_t a = draw() | 1, inverse = a, base = spread % 3 == 0 ? draw_edge() : draw();

        for (unsigned i = 0; i < 5; i++) /* Newton's method doubles the correct bits */
            inverse *= 2 - a * inverse;
        for (size_t i = 0; i < test->n; i++)
            test->hashes[i] = inverse * (base + (draw() >> (64 - spread)));
        for (size_t j = 0; j < test->k; j++) {
            test->a[j] = a;
            test->b[j] = j % 2 == 0 ? draw() : 0 - (draw() >> (64 - spread));
        }
        if (!matches_definition(kernels, test))
            return false;
    }
    return true;
}

/* In every other slot, one element lands within 9 of a multiple of 2^61, where the remainder turns over. */
static bool mersenne_at_every_tail_and_near_the_prime(const struct kernels *kernels)
{
    for (size_t round = 0; round < 700; round++) {
        struct minhash_case *test = draw_case(round % 70, round % 9 == 8 ? 90 : round % 9 / 2);
        uint64_t expected[MAX_K + GUARD];

        for (size_t i = 0; i < test->n; i++)
            test->hashes[i] = (uint32_t)(round % 4 == 0 ? draw_edge() : draw());
        for (size_t j = 0; j < test->k && test->n > 0; j += 2)
            test->b[j] = (draw() << 61) + draw() % 19 - 9 - test->a[j] * test->hashes[0];
        for (size_t j = 0; j < test->k; j += 5)
            test->start[j] = (uint32_t)draw();
        memcpy(expected, test->start, sizeof expected);
        for (size_t j = 0; j < test->k; j++)
            for (size_t i = 0; i < test->n; i++)
                if (mersenne_rank(test->a[j], test->b[j], test->hashes[i]) < expected[j])
                    expected[j] = mersenne_rank(test->a[j], test->b[j], test->hashes[i]);
        kernels->mersenne_update.run(test->a, test->b, test->start, test->k, test->hashes, test->n);
        if (memcmp(expected, test->start, sizeof expected) != 0)
            return false;
    }
    return true;
}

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

static unsigned checks, failures;

static void record(bool passed, const char *subject, const char *fact)
{
    printf("%s %u - %s: %s\n", passed ? "ok" : "not ok", ++checks, subject, fact);
    failures += !passed;
}

/* A slot that only fell back is checked under the set that filled it. */
#define CHECK(slot, check)                                                                                     \
    if (kernels->slot.isa == kernels->isa)                                                                     \
    record(check(kernels), isa_title(kernels->isa), #check)

static void check_table(const struct kernels *kernels)
{
    CHECK(minhash_update, minhash_at_every_tail_of_slots);
    CHECK(minhash_update, minhash_at_every_tail_of_hashes);
    CHECK(minhash_update, minhash_with_planted_results);
    CHECK(minhash_update, minhash_with_edges_as_inputs);
    CHECK(minhash_update, minhash_with_near_ties);
    CHECK(mersenne_update, mersenne_at_every_tail_and_near_the_prime);
    CHECK(count_bits, count_bits_at_every_length);
    CHECK(bloom_add, bloom_at_every_batch_length);
    CHECK(splitblock_add, splitblock_at_every_batch_length);
}

int main(int argc, char **argv)
{
#ifdef AVX512_THROUGH_SIMDE
    puts("# AVX-512 intrinsics emulated by SIMDe");
    check_table(&(struct kernels){.isa = ISA_AVX512,
                                  .minhash_update = {minhash_update_avx512, ISA_AVX512},
                                  .mersenne_update = {mersenne_update_avx512, ISA_AVX512}});
#else
    for (enum isa isa = ISA_SCALAR; isa < ISA_COUNT; isa++) {
        if (isa_is_available(isa)) {
            struct kernels kernels = kernels_for(isa);

            record(kernels.minhash_update.isa == isa, isa_title(isa), "has a MinHash kernel of its own");
            check_table(&kernels);
        }
    }
#endif
    if (argc == 3)
        record(strcmp(isa_name(isa_best()), argv[1]) == 0 &&
                   isa_vector_bits(isa_best()) == strtoul(argv[2], NULL, 10),
               argv[1], "is chosen at run time, at the width asked for");
    printf("1..%u\n", checks);
    return failures != 0;
}
