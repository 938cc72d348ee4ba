/* The MinHash kernels, and the library that exports them. */
#include "simd/hashscope.h"
#include "tests/kernels/checks.h"

enum { MAX_K = 300, MAX_N = 2200, GUARD = 8 };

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
static bool matches_definition(minhash_update_fn *update, const struct minhash_case *test)
{
    uint64_t expected[MAX_K + GUARD], actual[MAX_K + GUARD];

    memcpy(expected, test->start, sizeof expected);
    memcpy(actual, test->start, sizeof actual);
    for (size_t i = 0; i < test->n; i++)
        minhash_plain(test->a, test->b, expected, test->k, test->hashes[i]);
    update(test->a, test->b, actual, test->k, test->hashes, test->n);
    return memcmp(expected, actual, sizeof actual) == 0;
}

static bool minhash_at_every_tail_of_slots(minhash_update_fn *update)
{
    for (size_t k = 0; k <= 270; k++) /* past two blocks of the widest SVE */
        if (!matches_definition(update, draw_case(k, 3)) || !matches_definition(update, draw_case(k, 170)))
            return false;
    return true;
}

static bool minhash_at_every_tail_of_hashes(minhash_update_fn *update)
{
    for (size_t n = 0; n < MAX_N; n += n < 200 || (n + 30) % 512 < 50 ? 1 : 29)
        if (!matches_definition(update, draw_case(43, n)))
            return false;
    return true;
}

/* Each b is chosen so that one element ranks exactly on an edge, such as 2^64-1, which must count as 0. */
static bool minhash_with_planted_results(minhash_update_fn *update)
{
    for (size_t n = 1; n < 400; n += 1 + n / 4) {
        struct minhash_case *test = draw_case(93, n);

        for (size_t j = 0; j < test->k; j++)
            test->b[j] = draw_edge() - test->a[j] * test->hashes[draw() % n];
        if (!matches_definition(update, test))
            return false;
    }
    return true;
}

static bool minhash_with_edges_as_inputs(minhash_update_fn *update)
{
    for (size_t n = 0; n < 260; n++) {
        struct minhash_case *test = draw_case(45, n);

        for (size_t j = 0; j < test->k; j++) {
            test->a[j] = draw_edge();
            test->b[j] = draw_edge();
            test->start[j] = j % 2 == 0 ? UINT64_MAX : draw_edge();
        }
        for (size_t i = 0; i < n; i++)
            test->hashes[i] = n % 2 == 0 || i == 0 ? draw_edge() : test->hashes[0];
        if (!matches_definition(update, test))
            return false;
    }
    return true;
}

/* Limbs of 16 bits at the ends of their signed range give the estimates of VNNI their largest errors. */
static uint64_t draw_extreme_limbs(void)
{
    static const uint64_t LIMBS[] = {0x7ffe, 0x7fff, 0x8000, 0x8001, 0, 0xffff};
    uint64_t value = draw();

    for (unsigned i = 0; i < 2 + draw() % 3; i++)
        value = value << 16 | LIMBS[draw() % (sizeof LIMBS / sizeof *LIMBS)];
    return value;
}

static bool minhash_with_extreme_limbs(minhash_update_fn *update)
{
    for (size_t round = 0; round < 200; round++) {
        struct minhash_case *test = draw_case(64, 200);

        for (size_t i = 0; i < test->n; i++)
            test->hashes[i] = draw_extreme_limbs();
        for (size_t j = 0; j < test->k; j++) {
            test->a[j] = draw_extreme_limbs();
            test->b[j] = (draw() >> 13) - (UINT64_C(1) << 50) - test->a[j] * test->hashes[j];
        }
        if (!matches_definition(update, test))
            return false;
    }
    return true;
}

/* Ranks that differ only in their low bits defeat any shortcut that looks at the high ones. */
static bool minhash_with_near_ties(minhash_update_fn *update)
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
        if (!matches_definition(update, test))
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

/* In every third slot the one element ranks on an edge. */
static bool steps_match_definition(minhash_step_fn *step)
{
    for (size_t k = 0; k <= 70; k++) {
        struct minhash_case *test = draw_case(k, 3);
        uint64_t expected[MAX_K + GUARD];

        for (size_t j = 0; j < k; j += 3)
            test->b[j] = draw_edge() - test->a[j] * test->hashes[1];
        memcpy(expected, test->start, sizeof expected);
        for (size_t i = 0; i < test->n; i++) {
            minhash_plain(test->a, test->b, expected, k, test->hashes[i]);
            step(test->a, test->b, test->start, k, test->hashes[i]);
        }
        if (memcmp(expected, test->start, sizeof expected) != 0)
            return false;
    }
    return true;
}

static bool one_element_at_every_tail(const struct kernels *kernels)
{
    return steps_match_definition(kernels->minhash_step.run) &&
           steps_match_definition(kernels->minhash_auto.run);
}

static bool agreement_skips_empty_slots_at_every_tail(const struct kernels *kernels)
{
    uint64_t first[MAX_K], second[MAX_K], expected = 0;

    for (size_t k = 0; k < MAX_K; k++) {
        first[k] = k % 3 == 0 ? UINT64_MAX : draw_edge();
        second[k] = first[k] ^ (draw() & 1) << k % 64;
        if (kernels->agreement.run(first, second, k) != expected)
            return false;
        expected += first[k] == second[k] && first[k] != UINT64_MAX;
    }
    return true;
}

#define CHECK_UPDATE(check) record(check(update), subject, #check)

static void check_update(minhash_update_fn *update, const char *subject)
{
    CHECK_UPDATE(minhash_at_every_tail_of_slots);
    CHECK_UPDATE(minhash_at_every_tail_of_hashes);
    CHECK_UPDATE(minhash_with_planted_results);
    CHECK_UPDATE(minhash_with_edges_as_inputs);
    CHECK_UPDATE(minhash_with_extreme_limbs);
    CHECK_UPDATE(minhash_with_near_ties);
}

void check_signatures(const struct kernels *kernels)
{
    check_update(kernels->minhash_blocked.run, isa_title(kernels->isa));
    if (kernels->minhash_vnni.run != NULL)
        check_update(kernels->minhash_vnni.run, "AVX-512 VNNI");
    CHECK(mersenne_update, mersenne_at_every_tail_and_near_the_prime);
    CHECK(minhash_step, one_element_at_every_tail);
    CHECK(agreement, agreement_skips_empty_slots_at_every_tail);
}

void check_library(void)
{
    record(steps_match_definition(minhash_inner_scalar) && steps_match_definition(minhash_inner_sve) &&
               minhash_with_planted_results(hashscope_minhash_update) &&
               strcmp(hashscope_minhash_kernel(), isa_name(isa_best())) == 0,
           "library", "matches the definition, and names its kernel");
}
